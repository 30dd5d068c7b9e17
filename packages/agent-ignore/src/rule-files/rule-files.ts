/** Finds and reads the rule files. A file that cannot be read is an error, and is never treated as empty. */
import { lstatSync, readFileSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { ConfigError, decodeText, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { foldersDownTo, projectPaths, SKIPPED_FOLDERS } from "../matching/disk.ts";

export interface RuleFile {
  path: string;
  /** True if the file belongs to no project. */
  global?: boolean;
  /** True if it is an error for the file to be missing. */
  required?: boolean;
}

const FILE_NAME = ".agentignore";
const MAX_BYTES = 1_000_000;

/**
 * The project's file, any between it and the working folder, the user's own, and those in the `files` option.
 * They hold for an agent with a `userId` too, because a rule can only take rights away.
 */
export function ruleFiles({ cwd, root, home }: Session, extraFiles: string[]): RuleFile[] {
  return [
    ...foldersDownTo(cwd, root).map((folder) => ({ path: join(folder, FILE_NAME) })),
    { path: join(home, FILE_NAME), global: true },
    ...extraFiles.map((file) => ({ path: resolvePath(cwd, file), global: true, required: true })),
  ];
}

/** The rule files in the project's subfolders: those above these paths, or with no paths, all that we can find. */
export function nestedRuleFiles({ root }: Session, paths?: string[]): string[] {
  if (!paths) return projectPaths(root).filter((path) => basename(path) === FILE_NAME);

  const namesOf = (folder: string) => relative(root, folder).split("/");
  const isSkipped = (folder: string) => namesOf(folder).some((name) => SKIPPED_FOLDERS.has(name));
  const folders = paths.flatMap((path) => foldersDownTo(path, root)).filter((folder) => !isSkipped(folder));
  return folders.map((folder) => join(folder, FILE_NAME)).filter(isThere);
}

/** `isGuessed` is true if the file is neither UTF-8 nor UTF-16, so that its encoding had to be guessed. */
export function readRuleFile({ path, required }: RuleFile): { text: string; isGuessed?: boolean } {
  if (!required && isThere(path) === false) return { text: "" };
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MAX_BYTES) throw new Error("it is over 1 MB");
    const decoded = decodeText(readFileSync(path));
    if (!decoded) throw new Error("it is not text");
    return { text: decoded.text, isGuessed: !/utf/i.test(decoded.encoding) };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === "ENOENT" || code === "ENOTDIR" ? "it does not exist" : message;
    throw new ConfigError(`Cannot read the rule file ${path}: ${reason}. Fix it, or stop using it.`);
  }
}

/** A broken link is there too, because it was meant to lead to rules. Undefined if we may not look. */
function isThere(path: string): boolean | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOTDIR" ? false : undefined;
  }
}
