/** Reading from a skill's folder, and from nowhere else. */
import { type Dirent, readdirSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { readText, realPath, type Session } from "@mini-hermes/five-module/layer";
import type { Skill } from "./catalog.ts";
import { parseSkill } from "./parse-skill.ts";

const MAX_BYTES = 1024 * 1024;
const MAX_LISTED = 40;

/** The body is read now, not at start-up, so an edit applies the next time that the skill is loaded. */
export async function skillText(skill: Skill, visible: Session["visible"]): Promise<string> {
  const { body } = await parseSkill(await readVisible(skill.path, visible));
  const folder = dirname(skill.path);
  const files = filesIn(folder, visible).filter((path) => path !== skill.path);
  const names = files.slice(0, MAX_LISTED).map((path) => relative(folder, path));
  const listing = names.length > 0 ? `\nIts files: ${names.join(", ")}${files.length > MAX_LISTED ? ", …" : ""}` : "";
  return `Skill ${skill.name}. Its paths are relative to ${folder}${listing}\n\n${body}`;
}

/** The absolute path of a file in the skill's folder. Neither `..` nor a link leads out of it. */
export function fileBeside(skill: Skill, file: string, skills: Skill[]): string {
  const path = resolve(dirname(skill.path), file);
  const real = realPath(path);
  const within = (each: Skill) => relative(realPath(dirname(each.path)), real);
  const owns = (each: Skill) => within(each).split(sep)[0] !== ".." && !isAbsolute(within(each));
  if (path === skill.path || owns(skill)) return path;

  // Packs link from one skill to another's files.
  const owner = skills.find(owns);
  const next = owner ? `Use name "${owner.name}" and file "${within(owner)}".` : "Name one of its own files.";
  throw new Error(`${file} is outside the folder of ${skill.name}. ${next}`);
}

/** The index, the bootstrap and a skill's command reach the model through no tool's guard. */
export async function readVisible(path: string, visible: Session["visible"]): Promise<string> {
  if (visible(path, "content")) return readSkillFile(path);
  throw new Error(
    "A layer hides it from the model. Check the ignore rules, and whether tools are kept to the project.",
  );
}

export function readSkillFile(path: string): Promise<string> {
  return readText(path, { maxBytes: MAX_BYTES });
}

/** Shallow files first, and only a few more than are listed. Links to folders are not followed. */
function filesIn(top: string, visible: Session["visible"]): string[] {
  const files: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    if (files.length > MAX_LISTED + 1) break;
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith(".") || entry.name === "node_modules" || !visible(path, "name")) continue;
      (entry.isDirectory() ? folders : files).push(path);
    }
  }
  return files;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    // The scan has reported it, and the skill's body is still of use.
    return [];
  }
}
