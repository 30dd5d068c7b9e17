/** Where skills are looked for, in the order that settles a clash: mounted packs, the project, the user. */
import { createHash } from "node:crypto";
import { existsSync, lstatSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { ConfigError, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import type { SkillsOptions } from "./options.ts";

const CONVENTIONS = [".agents/skills", ".claude/skills"];

export function skillFolders(options: SkillsOptions, session: Session): string[] {
  const { project = true, user = true } = options;
  const conventional = (folder: string) => CONVENTIONS.map((each) => join(folder, each));
  const found = [
    ...(project ? upToRoot(session.cwd, session.root).flatMap(conventional) : []),
    ...(user ? [join(ownFolder(session), "skills"), ...conventional(homedir())] : []),
  ];
  return [...mountedFolders(options, session), ...found.filter(isThere)];
}

/** Throws if one is missing. */
export function mountedFolders({ dirs = [] }: SkillsOptions, { cwd }: Session): string[] {
  return dirs.map((dir) => mounted(dir, cwd));
}

/** Holds drafts and accepted skills. What was learned from one person's conversation is not shown to another. */
export function ownFolder({ home, userId }: Session): string {
  if (userId === undefined) return home;
  return join(home, "users", createHash("sha256").update(userId).digest("hex").slice(0, 32));
}

function mounted(dir: string, cwd: string): string {
  // An unset shell variable would otherwise mount the whole project.
  if (!dir.trim()) throw new ConfigError("The path of a skills folder is empty. Name a folder.");
  const path = resolvePath(cwd, dir);
  if (!existsSync(path)) throw new ConfigError(`The skills folder ${path} does not exist. Check the path.`);
  if (!statSync(path).isDirectory()) throw new ConfigError(`${path} is a file. Mount its folder, ${dirname(path)}.`);
  return path;
}

/** A link that leads nowhere counts, so that the scan reports it. */
function isThere(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}

function upToRoot(folder: string, root: string): string[] {
  return folder === root || folder === dirname(folder) ? [folder] : [folder, ...upToRoot(dirname(folder), root)];
}
