/** Reads and lists the files of a skill, and keeps a path that the model gives inside the skill's folder. */
import { basename, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { ConfigError, readText, realPath, type Session, walk } from "@mini-hermes/five-module/layer";
import type { Skill } from "../skill.ts";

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
export async function listSkillFiles(skill: Skill, visible: Session["visible"]): Promise<string[]> {
  const top = dirname(skill.path);
  const isClutter = (name: string) => name.startsWith(".") || name === "node_modules";
  const isListed = (path: string) => path !== skill.path && !isClutter(basename(path)) && visible(path, "name");
  const files: string[] = [];
  for await (const { path, isDirectory } of walk(top, { visible: isListed, parentGitignores: false })) {
    if (!isDirectory) files.push(relative(top, path));
  }
  files.sort((a, b) => a.split(sep).length - b.split(sep).length);
  return files.length > MAX_LISTED ? [...files.slice(0, MAX_LISTED), "…"] : files;
}
