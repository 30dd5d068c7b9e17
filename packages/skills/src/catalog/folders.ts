/** Where skills and commands are looked for. Earlier folders win a name clash: packs, the project, then the user. */
import { createHash } from "node:crypto";
import { existsSync, lstatSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { ConfigError, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { isSkillFile, scanFolders } from "./scan-folder.ts";

/** The options of the layer that choose folders. */
export interface FolderOptions {
  dirs?: string[];
  project?: boolean;
  user?: boolean;
}

const skillFoldersIn = (parent: string): string[] => [join(parent, ".agents/skills"), join(parent, ".claude/skills")];

export function skillFolders(options: FolderOptions, session: Session): string[] {
  const inProject = projectFolders(options, session).flatMap(skillFoldersIn);
  const optional = [...inProject, ...userSkillFolders(options, session)];
  return [...mountedPacks(options, session), ...optional.filter(existsOrIsLink)];
}

export function commandFolders(options: FolderOptions, session: Session): string[] {
  const parents = projectFolders(options, session);
  if (options.user !== false && session.userId === undefined) parents.push(homedir());
  return parents.map((parent) => join(parent, ".claude/commands")).filter(existsOrIsLink);
}

/**
 * The skill folders that the model may read although they can be outside the project.
 * The project's own are left out, because a repository could make one a link to any folder of the user's.
 */
export function foldersChosenByUser(options: FolderOptions, session: Session): string[] {
  return [...mountedPacks(options, session), ...userSkillFolders(options, session)];
}

/** Throws if a folder in `dirs` is missing, and tells the user about one that has no skills. */
export function checkMountedPacks(options: FolderOptions, session: Session): void {
  // An unset shell variable gives an empty path, which would mount the whole project.
  if (options.dirs?.some((dir) => !dir.trim())) {
    throw new ConfigError("The path of a skills folder is empty. Name a folder.");
  }
  for (const path of mountedPacks(options, session)) {
    if (!existsSync(path)) throw new ConfigError(`The skills folder ${path} does not exist. Check the path.`);
    if (!statSync(path).isDirectory()) throw new ConfigError(`${path} is a file. Mount its folder, ${dirname(path)}.`);
    if (scanFolders([path], isSkillFile).next().done) {
      session.notice(`${path} holds no skills. A skill is a folder with a SKILL.md in it.`);
    }
  }
}

/** Holds one user's drafts and accepted skills. What was learned from one person is not shown to another. */
export function userFolder({ home, userId }: Session): string {
  if (userId === undefined) return home;
  return join(home, "users", createHash("sha256").update(userId).digest("hex").slice(0, 32));
}

function mountedPacks({ dirs = [] }: FolderOptions, { cwd }: Session): string[] {
  return dirs.map((dir) => resolvePath(cwd, dir));
}

function userSkillFolders({ user = true }: FolderOptions, session: Session): string[] {
  if (!user) return [];
  // With a `userId`, the person who is talking does not own this machine, and gets only the drafts that they accepted.
  const ofMachine = session.userId === undefined ? skillFoldersIn(homedir()) : [];
  return [join(userFolder(session), "skills"), ...ofMachine];
}

/** The working folder and each folder above it, up to the project's root. */
function projectFolders({ project = true }: FolderOptions, { cwd, root, hasProject }: Session): string[] {
  if (!project || !hasProject) return [];
  const upwardsFrom = (folder: string): string[] =>
    folder === root || folder === dirname(folder) ? [folder] : [folder, ...upwardsFrom(dirname(folder))];
  return upwardsFrom(cwd);
}

/** A broken link counts too, so that the scan reports it. */
function existsOrIsLink(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}
