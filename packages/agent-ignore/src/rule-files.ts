/** Where rule files are, and how one is read. A file that cannot be used is an error, never an empty list. */
import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { ConfigError, decodeText, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { parseRules, type Rule } from "./rules.ts";

export interface RuleFile {
  path: string;
  global: boolean;
  required: boolean;
}

const NAME = ".agentignore";
const MOST_BYTES = 1_000_000;

/** The project's file, any between it and the working folder, the user's own, and those asked for. */
export function ruleFiles({ cwd, root, home }: Session, extraFiles: string[]): RuleFile[] {
  const folders = [cwd];
  for (let folder = cwd; folder !== root && folder !== dirname(folder); folder = dirname(folder)) {
    folders.unshift(dirname(folder));
  }
  return [
    ...folders.map((folder) => ({ path: join(folder, NAME), global: false, required: false })),
    { path: join(home, NAME), global: true, required: false },
    ...extraFiles.map((file) => ({ path: resolvePath(cwd, file), global: true, required: true })),
  ];
}

export function readRuleFile({ path, required }: RuleFile): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MOST_BYTES) throw new Error("it is over 1 MB");
    const decoded = decodeText(readFileSync(path));
    if (!decoded) throw new Error("it is not text");
    return decoded.text;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const missing = code === "ENOENT" || code === "ENOTDIR";
    // A link that leads nowhere was meant to hold rules.
    if (missing && !required && (code === "ENOTDIR" || !lstatSync(path, { throwIfNoEntry: false }))) return "";
    throw new ConfigError(
      `Cannot read the rule file ${path}: ${missing ? "it does not exist" : message}. Mend it, or stop using it.`,
    );
  }
}

export function parseRuleFile(text: string, { path, global }: RuleFile): Rule[] {
  try {
    const rules = parseRules(text, { file: path, homeDir: homedir(), global });
    for (const rule of rules) refuseGitSlash(rule);
    return rules;
  } catch (error) {
    throw new ConfigError((error as Error).message);
  }
}

/** In .gitignore, "/secrets" is in the project. Here it is absolute, and would quietly protect nothing. */
function refuseGitSlash({ text, base, file, line }: Rule): void {
  const top = `/${base.split("/")[1]}`;
  if (!text.startsWith("/") || existsSync(base) || !existsSync(join(dirname(file), existsSync(top) ? base : top)))
    return;
  throw new Error(
    `${file}:${line}: "${text}" is an absolute path that does not exist. For the one here, write ".${text}".`,
  );
}
