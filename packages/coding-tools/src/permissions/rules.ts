/**
 * Permission rules, as written in `allowTools`, in `askTools` and in the saved answers.
 *
 *     run_tests           every call of that tool
 *     bash(npm test *)    a command; `*` stands for paths, words and harmless options (see families.ts)
 *     write(../notes/**)  a path, relative to the project; `*` stays within one folder, and `**` does not
 *
 * `\*` stands for a star itself.
 */
import { dirname, sep } from "node:path";
import type { ShellWord } from "@mini-hermes/agent-ignore/shell-syntax";
import { ConfigError, escapeControls, realPath, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { isInside, isPrivate } from "../paths.ts";
import { type Command, type CommandLine, readCommandLine } from "./command-line.ts";
import { filesOpenedBy, type IsFree, isHarmless, joinWords, unlistedOptions } from "./families.ts";

export interface Rule {
  /** In lower case. It may have wildcards too. */
  tool: string;
  /** Undefined if the rule is about every call of the tool. Each wildcard in it is the character `WILDCARD`. */
  pattern: string | undefined;
}

/** A private-use character, so that a wildcard survives parsing and cannot be confused with a real star. */
const WILDCARD = "\uE000";

export function parseRule(text: string): Rule {
  const [, tool, pattern] = text.trim().match(/^([^\s()]+)\s*(?:\((.*\S.*)\))?$/s) ?? [];
  if (!tool) {
    const example = "Give a tool's name, or a name and a pattern such as bash(npm test *).";
    throw new ConfigError(`"${escapeControls(text)}" is not a permission rule. ${example}`);
  }
  const marked = pattern?.trim().replace(/\\?\*/g, (star) => (star === "*" ? WILDCARD : "*"));
  return { tool: tool.toLowerCase().replaceAll("*", WILDCARD), pattern: marked === WILDCARD ? undefined : marked };
}

/** The rule for exactly this command or path. Undefined if it would not be readable on one line. */
export function exactRule(tool: string, text: string): string | undefined {
  const isReadable = text.length <= 300 && text.trim() === text && /^\P{C}+$/u.test(text);
  return isReadable ? `${tool}(${text.replaceAll("*", "\\*")})` : undefined;
}

/** The name that rules and answers use for a tool's commands. `run_tests` runs its command just as `bash` would. */
export function shellOf(tool: string): string {
  return tool === "run_tests" ? "bash" : tool;
}

/** Letter case is ignored in the tool's name, because other agents write `Bash(…)`. */
export function rulesFor(tool: string, rules: Rule[]): Rule[] {
  const name = tool.toLowerCase();
  return rules.filter((rule) => {
    if (rule.pattern !== undefined && shellOf(rule.tool) === shellOf(name)) return true;
    // Both `mcp__server__*` and `mcp__server` stand for all the tools of an MCP server.
    return matchesText(rule.tool, name) || (/^mcp__(?!.*__)/.test(rule.tool) && name.startsWith(`${rule.tool}__`));
  });
}

/**
 * Every way to read a path in a rule that asks. Claude Code writes them as `.gitignore` does: `*.txt` is in any folder,
 * `/sub` starts at the project's top, and a folder stands for its files. If in doubt, such a rule should ask.
 */
export function widenPath({ tool, pattern }: Rule): Rule[] {
  if (pattern === undefined) return [{ tool, pattern }];
  const anyDepth = WILDCARD + WILDCARD;
  const path = pattern.replace(/\?|\[[^/\]]+\]|\{[^/}]+\}/g, WILDCARD).replace(/(?<=.)\/$/, "");
  const places = [path];
  if (path.startsWith("/")) places.push(`.${path}`);
  else if (path.startsWith("./") || !path.includes("/")) places.push(`${anyDepth}/${path}`);
  return places.map((place) => ({ tool, pattern: `${place}/${anyDepth}` }));
}

/**
 * The commands of a line that no rule covers. Rules cover a line only if this is empty.
 * It is undefined if the line is more than a list of commands, such as a loop or a `$(…)`.
 */
export async function uncoveredCommands(
  line: CommandLine,
  rules: Rule[],
  isFree: IsFree,
): Promise<Command[] | undefined> {
  if (rules.some(({ pattern }) => pattern === line.text.trim())) return [];
  if (!line.isPlainList || line.commands.length === 0) return undefined;
  const patterns = await commandPatterns(rules);
  return line.commands.filter((command) => {
    const isAfterCd = command.folders !== line.commands[0]?.folders;
    return !patterns.some((pattern) => covers(pattern, command, isFree, isAfterCd));
  });
}

function covers(pattern: Command, command: Command, isFree: IsFree, isAfterCd: boolean): boolean {
  const words = [...command.assignments, ...command.words];
  const allowedWords = [...pattern.assignments, ...pattern.words];
  if (command.input.length > 0 || command.assignments.length !== pattern.assignments.length) return false;
  if (!matchesWords(allowedWords, words)) return false;

  // A wildcard never stands for a redirection, so the rule must have each one itself.
  const redirections = filesOpenedBy(command);
  const isInRule = ({ access, target }: (typeof redirections)[number]): boolean =>
    pattern.redirections.some((allowed) => allowed.access === access && matchesWords([allowed.target], [target]));
  if (!redirections.every(isInRule)) return false;

  // Nor does it stand for an option that the command's family does not list.
  const ruleOptions = pattern.words.filter(({ text }) => /^-+\w/.test(text));
  const isOptionInRule = (option: ShellWord): boolean => ruleOptions.some(({ text }) => matchesText(text, option.text));
  if (!unlistedOptions(command).every(isOptionInRule)) return false;

  // Nor for a variable, a sensitive path, or a path outside the project. After `cd`, a relative path is another file.
  const ruleWords = [...allowedWords, ...pattern.redirections.map(({ target }) => target)];
  const spelledOut = ruleWords.filter(({ text }) => !isAfterCd || /^[/~]/.test(text));
  const used = [...words, ...redirections.map(({ target }) => target)];
  return used.every((word) => isSpelledOut(word, spelledOut) || isHarmless(word, command, isFree));
}

/** For `askTools`, where one matching command is enough, even behind `env` or inside `$(…)`. */
export async function matchesAnyCommand(line: CommandLine, rules: Rule[]): Promise<boolean> {
  if (!line.understood || rules.some(({ pattern }) => pattern === line.text.trim())) return true;
  const patterns = await commandPatterns(rules);
  return line.commands.some(({ words, name, args }) => {
    const unwrapped = [{ text: name, value: name, literal: true }, ...args];
    return patterns.some((pattern) => matchesWords(pattern.words, words) || matchesWords(pattern.words, unwrapped));
  });
}

/** `path` is absolute. Links inside the project are not followed in the rule, because the model could redirect them. */
export function matchesPath({ pattern }: Rule, path: string, session: Session): boolean {
  if (pattern === undefined) return true;
  const root = realPath(session.root);
  const absolute = resolvePath(root, pattern.endsWith("/") ? pattern + WILDCARD + WILDCARD : pattern);
  const folder = dirname(`${absolute.split(WILDCARD)[0]}x`);
  const resolved = isInside(folder, root) ? absolute : absolute.replace(folder, () => realPath(folder));
  return matchesSegments(resolved.split(sep), path.split(sep));
}

/** A rule that holds several commands covers only that exact line, so it gives no pattern here. */
async function commandPatterns(rules: Rule[]): Promise<Command[]> {
  // Many people still write Claude Code's older `npm test:*` for `npm test *`, so it has both meanings.
  const texts = rules.flatMap(({ pattern = "" }) => {
    return pattern.endsWith(`:${WILDCARD}`) ? [pattern, `${pattern.slice(0, -2)} ${WILDCARD}`] : [pattern];
  });
  const lines = await Promise.all(texts.map((text) => readCommandLine(text, sep)));
  return lines.flatMap(({ commands, isPlainList }) => (isPlainList && commands.length === 1 ? commands : []));
}

/** A wildcard at the end may also stand for nothing, so `npm test *` covers `npm test`. */
function matchesWords(pattern: ShellWord[], words: ShellWord[]): boolean {
  const [wanted, text] = [joinWords(pattern), joinWords(words)];
  return matchesText(wanted, text) || (wanted.endsWith(` ${WILDCARD}`) && matchesText(wanted.slice(0, -2), text));
}

/** Whether the rule itself has this word, or names the folder that it lies in, as in `tail /var/log/*`. */
function isSpelledOut({ text, value, literal }: ShellWord, ruleWords: ShellWord[]): boolean {
  return ruleWords.some((ruleWord) => {
    if (ruleWord.text === text) return ruleWord.value === value && ruleWord.literal === literal;
    const [start = "", ...rest] = ruleWord.text.split(WILDCARD);
    const namesOutsideFolder = rest.length > 0 && /^(\/|~\/|\.\.\/).*\//.test(start) && text.startsWith(start);
    return namesOutsideFolder && literal && !text.slice(start.length).includes("..") && !isPrivate(text);
  });
}

function matchesSegments([first, ...rest]: string[], path: string[]): boolean {
  if (first === undefined) return path.length === 0;
  if (first === WILDCARD + WILDCARD) {
    return matchesSegments(rest, path) || (path.length > 0 && matchesSegments([first, ...rest], path.slice(1)));
  }
  return path[0] !== undefined && matchesText(first, path[0]) && matchesSegments(rest, path.slice(1));
}

/** Finds the pieces between the wildcards from left to right. Unlike a regular expression, this never backtracks. */
function matchesText(pattern: string, text: string): boolean {
  const [start = "", ...pieces] = pattern.split(WILDCARD);
  const end = pieces.pop();
  if (end === undefined) return text === start;
  if (!text.startsWith(start)) return false;
  let at = start.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.slice(at).endsWith(end);
}
