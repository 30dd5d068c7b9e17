/** Reads and lists the files of a skill, and keeps a path that the model gives inside the skill's folder. */
import type { Dirent } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { ConfigError, readText, realPath, type Session } from "@mini-hermes/five-module/layer";
import type { Skill } from "../skill.ts";
import { sortedEntries } from "./scan-folder.ts";

const MAX_BYTES = 1024 * 1024;
const MAX_LISTED = 40;

/** The index, a bootstrap skill and a slash command involve no tool call, so no guard has checked these reads. */
export async function readIfVisible(path: string, visible: Session["visible"]): Promise<string> {
  if (visible(path, "content")) return readSkillFile(path);
  throw new ConfigError(
    "A layer hides it from the model. Check the ignore rules, and whether tools are kept to the project.",
  );
}

export async function readSkillFile(path: string): Promise<string> {
  return readText(path, { maxBytes: MAX_BYTES }).catch((error: Error) => {
    throw new ConfigError(error.message);
  });
}

/** Returns the absolute path of a file in the skill's folder. Throws if `..` or a link leads out of the folder. */
export function pathInsideSkill(skill: Skill, file: string, skills: Skill[]): string {
  const path = resolve(dirname(skill.path), file);
  const real = realPath(path);
  const relativeTo = (each: Skill) => relative(realPath(dirname(each.path)), real);
  const isInside = (each: Skill) => relativeTo(each).split(sep)[0] !== ".." && !isAbsolute(relativeTo(each));
  if (path === skill.path || isInside(skill)) return path;

  // One skill of a pack often refers to a file of another.
  const owner = skills.find(isInside);
  const advice = owner ? `Use name "${owner.name}" and file "${relativeTo(owner)}".` : "Name one of its own files.";
  throw new Error(`${file} is outside the folder of ${skill.name}. ${advice}`);
}

/** The other files in the skill's folder, those nearest the top first. A long list is cut, and ends with "…". */
export function listSkillFiles(skill: Skill, visible: Session["visible"]): string[] {
  const top = dirname(skill.path);
  const files: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    for (const entry of entriesIfReadable(folder)) {
      const path = join(folder, entry.name);
      const isClutter = entry.name.startsWith(".") || entry.name === "node_modules";
      if (isClutter || path === skill.path || !visible(path, "name")) continue;
      if (entry.isDirectory()) folders.push(path);
      else files.push(relative(top, path));
    }
    if (files.length > MAX_LISTED) return [...files.slice(0, MAX_LISTED), "…"];
  }
  return files;
}

function entriesIfReadable(folder: string): Dirent[] {
  try {
    return sortedEntries(folder);
  } catch {
    // The scan has already reported this folder, and the skill's body is useful without it.
    return [];
  }
}
