/** Names of skills. Packs have different authors, so names clash, and a pack refers to its skills as `pack:name`. */
import { basename, dirname, sep } from "node:path";
import { ConfigError, oneLine } from "@mini-hermes/five-module/layer";
import { type Skill, shortDescription } from "../skill.ts";

const MAX_NAME_LENGTH = 140;
const MAX_SUGGESTIONS = 10;

/** If there is no such skill, the error lists similar ones. That is how the model finds skills left out of the index. */
export function skillNamed(skills: Skill[], asked: string): Skill {
  const name = safeName(asked);
  const found =
    skills.find((skill) => skill.name === name) ??
    skills.find((skill) => `${skill.pack}:${withoutPrefix(skill.name)}` === name) ??
    // A pack that was copied into another folder still uses its old prefix.
    skills.find((skill) => withoutPrefix(skill.name) === withoutPrefix(name));
  if (found) return found;

  const similar = similarSkills(skills, name).map((skill) => `\n- ${skill.name}: ${shortDescription(skill, 200)}`);
  const advice =
    similar.length > 0 ? `The closest are:${similar.join("")}` : "Use a listed name, or a keyword to search.";
  throw new ConfigError(`No skill is called "${oneLine(asked, 80)}". ${advice}`);
}

/** Makes one word that is safe in a prompt and can follow a slash: "PDF Tools" becomes "pdf-tools". */
export function safeName(text: string): string {
  const lowerCase = text.normalize("NFC").toLowerCase();
  const words = lowerCase.match(/[\p{L}\p{M}\p{N}_.:]+/gu) ?? [];
  return [...words.join("-")].slice(0, MAX_NAME_LENGTH).join("");
}

/** Returns the first of `name`, `pack:name`, `pack-2:name` and so on that is not taken. */
export function unusedName(name: string, pack: string, taken: Map<string, unknown>): string {
  let candidate = name;
  for (let copy = 1; taken.has(candidate); copy++) {
    candidate = copy === 1 ? `${pack}:${name}` : `${pack}-${copy}:${name}`;
  }
  return candidate;
}

/** In `acme/skills/pdf/SKILL.md` the pack is "acme". With no `skills` folder, it is the mounted folder's name. */
export function packOf(skillPath: string, mountedFolder: string): string {
  const mountedName = basename(mountedFolder);
  const categories = skillPath.slice(mountedFolder.length).split(sep).slice(1, -2);
  const folders = [basename(dirname(mountedFolder)), mountedName, ...categories];
  const skillsAt = folders.lastIndexOf("skills");
  const packFolder = skillsAt > 0 ? folders[skillsAt - 1] : mountedName;
  return safeName(packFolder ?? "").replace(/^\.+|:/g, "") || "pack";
}

export function withoutPrefix(name: string): string {
  return name.slice(name.lastIndexOf(":") + 1);
}

/** A keyword search, in which a match in the name counts twice as much as one in the description. */
function similarSkills(skills: Skill[], name: string): Skill[] {
  const words = name.split(/[-_.:]/).filter(Boolean);
  const countMatches = (text: string) => words.filter((word) => text.toLowerCase().includes(word)).length;
  return skills
    .filter((skill) => !skill.manual)
    .map((skill) => ({ skill, score: 2 * countMatches(skill.name) + countMatches(skill.description) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ skill }) => skill);
}
