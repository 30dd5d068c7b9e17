/**
 * The rules in force for one session, read from disk and kept up to date.
 *
 * A file may change in mid-session, and nothing says whose hand changed it. So a new rule binds at
 * once, while a removed one stays until the user asks for a reload: tampering gains the agent nothing.
 */
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { ConfigError, decodeText, realPath, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { indexRules, type RuleIndex } from "./rule-index.ts";
import { parseRules, type Rule } from "./rules.ts";

export interface RuleBook {
  /** What the user wrote. */
  written: Rule[];
  /** Those, the same again under their real paths, and one for each rule file. */
  rules: Rule[];
  index: RuleIndex;
  /** How many of the written rules are no longer in any file. */
  removed: number;
}

interface RuleFile {
  path: string;
  global: boolean;
  required: boolean;
}

const NAME = ".agentignore";
const MOST_BYTES = 1_000_000;

/** Returns a function that gives the rules as they are now. It throws while a file cannot be understood. */
export function openRuleBook(session: Session, extraFiles: string[]): () => RuleBook {
  const files = ruleFiles(session, extraFiles);
  const project = inode(session.root);
  const kept = new Map<string, Rule>();
  let texts: string[] = [];
  let onDisk: Rule[] = [];
  let book: RuleBook | undefined;

  return () => {
    if (book?.written.length && inode(session.root) !== project) {
      throw new ConfigError(`${session.root} has moved, and its rules with it. Start again in the new place.`);
    }
    const now = files.map(readRuleFile);
    const edited = now.some((text, at) => text !== texts[at]);
    if (edited) onDisk = files.flatMap((file, at) => parse(now[at] ?? "", file));
    texts = now;

    // A link can appear at any time, so real paths are looked up again even if no file has changed.
    const current = [...onDisk, ...files.map(protect)].flatMap((rule) => [
      { ...rule, base: realPath(rule.base) },
      rule,
    ]);
    const before = kept.size;
    for (const rule of current) kept.set(`${identity(rule)}\0${rule.base}`, rule);
    if (book && !edited && kept.size === before) return book;

    const rules = [...kept.values()];
    const written = new Map(rules.filter((rule) => rule.line > 0).map((rule) => [`${rule.file}\0${rule.text}`, rule]));
    const removed = written.size - new Set(onDisk.map((rule) => `${rule.file}\0${rule.text}`)).size;
    if (removed > (book?.removed ?? 0)) {
      session.notice("AgentIgnore: a rule was removed or changed. The old one holds until you type /ignore --reload.");
    }
    book = { written: [...written.values()], rules, index: indexRules(rules), removed };
    return book;
  };
}

/** The project's file, any between it and the working folder, the user's own, and those asked for. */
function ruleFiles({ cwd, root, home }: Session, extraFiles: string[]): RuleFile[] {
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

function readRuleFile({ path, required }: RuleFile): string {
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
    if (missing && !required) return "";
    throw new ConfigError(
      `Cannot read the rule file ${path}: ${missing ? "it does not exist" : message}. Mend it, or stop using it.`,
    );
  }
}

function parse(text: string, { path, global }: RuleFile): Rule[] {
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

/** Whether or not the file exists yet. */
function protect({ path }: RuleFile): Rule {
  return { base: path, glob: "", rights: "RX", text: `${basename(path)}::RX`, file: path, line: 0 };
}

function identity({ file, text, glob }: Rule): string {
  return [file, text, glob].join("\0");
}

function inode(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.ino;
}
