/** Finds and reads the rule files. A file that cannot be read is an error, and is never treated as empty. */
import { lstatSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { ConfigError, decodeText, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { parseRules, type Rule } from "../rules.ts";

export interface RuleFile {
  path: string;
  /** True if the file belongs to no project. */
  global: boolean;
  /** True if it is an error for the file to be missing. */
  required: boolean;
}

const FILE_NAME = ".agentignore";
const MAX_BYTES = 1_000_000;

/** The project's file, any between it and the working folder, the user's own, and those in the `files` option. */
export function ruleFiles({ cwd, root, home }: Session, extraFiles: string[]): RuleFile[] {
  const folders = [cwd];
  for (let folder = cwd; folder !== root && folder !== dirname(folder); folder = dirname(folder)) {
    folders.unshift(dirname(folder));
  }
  return [
    ...folders.map((folder) => ({ path: join(folder, FILE_NAME), global: false, required: false })),
    { path: join(home, FILE_NAME), global: true, required: false },
    ...extraFiles.map((file) => ({ path: resolvePath(cwd, file), global: true, required: true })),
  ];
}

export function readRuleFile({ path, required }: RuleFile): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MAX_BYTES) throw new Error("it is over 1 MB");
    const decoded = decodeText(readFileSync(path));
    if (!decoded) throw new Error("it is not text");
    return decoded.text;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const missing = code === "ENOENT" || code === "ENOTDIR";
    // A broken link is an error too, because it was meant to lead to rules.
    if (missing && !required && (code === "ENOTDIR" || !lstatSync(path, { throwIfNoEntry: false }))) return "";
    throw new ConfigError(
      `Cannot read the rule file ${path}: ${missing ? "it does not exist" : message}. Fix it, or stop using it.`,
    );
  }
}

export function parseRuleFile(text: string, { path, global }: RuleFile): Rule[] {
  try {
    return parseRules(text, { file: path, homeDir: homedir(), global });
  } catch (error) {
    throw new ConfigError((error as Error).message);
  }
}
