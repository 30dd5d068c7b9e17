/** Packs are written apart, so their names clash, and they refer to their own skills as `pack:name`. */
import { basename, dirname, sep } from "node:path";
import type { Skill } from "./catalog.ts";
import { clip } from "./plain-text.ts";

/** Throws an error that suggests what was meant, which is also how skills left out of the index are found. */
export function skillNamed(skills: Skill[], asked: string): Skill {
  const name = safeName(asked);
  const bare = (text: string) => text.slice(text.lastIndexOf(":") + 1);
  const found =
    skills.find((skill) => skill.name === name) ??
    skills.find((skill) => `${skill.pack}:${bare(skill.name)}` === name) ??
    // A pack that was copied into another folder still uses its old prefix.
    skills.find((skill) => bare(skill.name) === bare(name));
  if (found) return found;

  const near = closest(skills, name).map((skill) => `\n- ${skill.name}: ${clip(skill.description, 200)}`);
  const next = near.length > 0 ? `The closest are:${near.join("")}` : "Use a listed name, or a keyword to search.";
  throw new Error(`No skill is called "${clip(asked, 80)}". ${next}`);
}

function closest(skills: Skill[], name: string): Skill[] {
  const words = name.split(/[-_.:]/).filter(Boolean);
  const hits = (text: string) => words.filter((word) => text.toLowerCase().includes(word)).length;
  return skills
    .filter((skill) => !skill.manual)
    .map((skill) => ({ skill, score: 2 * hits(skill.name) + hits(skill.description) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, 10)
    .map(({ skill }) => skill);
}

/** One word that is safe in a prompt and can follow a slash: "PDF Tools" becomes "pdf-tools". */
export function safeName(text: string): string {
  const words =
    text
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}_.:]+/gu) ?? [];
  return [...words.join("-")].slice(0, 140).join("");
}

export function freeName(name: string, pack: string, taken: Map<string, unknown>): string {
  let free = name;
  for (let copy = 1; taken.has(free); copy++) free = `${pack}${copy > 1 ? `-${copy}` : ""}:${name}`;
  return free;
}

/** A pack is named after the folder that holds its `skills` folder, or else after the mounted folder. */
export function packOf(path: string, mounted: string): string {
  const folders = [
    basename(dirname(mounted)),
    basename(mounted),
    ...path.slice(mounted.length).split(sep).slice(1, -2),
  ];
  const skills = folders.lastIndexOf("skills");
  return safeName(folders[skills > 0 ? skills - 1 : 1] ?? "").replace(/^\.+|:/g, "") || "pack";
}
