/**
 * A rule is one line of an `.agentignore` file. It gives the most that the agent may do at a path and below it:
 * read (R), write (W) and execute (X).
 *
 *     secrets/       # no rights
 *     vendor::RX     # read and execute, but not write
 *     *.pem          # no rights, in any folder
 *
 * A misread rule protects nothing, and nobody would notice. So a line that we cannot understand is an error.
 */
import { type MistakeKind, RuleError } from "./syntax/mistakes.ts";
import { expandBraces, resolvePattern, splitPathAndRights, withoutComment } from "./syntax/rule-syntax.ts";

export type Right = "R" | "W" | "X";
export const RIGHTS: readonly Right[] = ["R", "W", "X"];

export interface Rule {
  /** The absolute path up to the first wildcard. It is matched literally, because a project's path may contain `[`. */
  base: string;
  /** The rest of the path, starting at the first segment with a wildcard. It is "" if there is no wildcard. */
  glob: string;
  /** The rights that the rule leaves: a subset of "RWX", in that order. */
  rights: string;
  /** The rule as it was typed. */
  text: string;
  file: string;
  /** The line number, or 0 for the built-in rule that makes each rule file read-only. */
  line: number;
}

export interface RuleSource {
  /** The rule file's absolute path. Relative paths start from its folder. */
  file: string;
  /** The folder that `~` and `$HOME` stand for. */
  homeDir: string;
  /** True for a file that belongs to no project. A pattern such as `*.pem` then applies on the whole disk. */
  global?: boolean;
}

export function parseRules(fileText: string, source: RuleSource): Rule[] {
  const lines = fileText.split(/\r\n|\r|\n/);
  return lines.flatMap((line, index) => parseLine(withoutComment(line), index + 1, source));
}

/** One line can give several rules, because `*.{pem,key}` means `*.pem` and `*.key`. */
function parseLine(text: string, line: number, source: RuleSource): Rule[] {
  if (!text) return [];
  try {
    const { path, letters } = splitPathAndRights(text);
    const rights = RIGHTS.filter((right) => letters.includes(right)).join("");
    return expandBraces(path).map((pattern) => {
      const { base, glob } = resolvePattern(pattern, source);
      return { base, glob, rights, text, file: source.file, line };
    });
  } catch (error) {
    throw new RuleError((error as Error).message as MistakeKind, { text, file: source.file, line });
  }
}

/** Names a rule in a message, so that the model or the user can find it. */
export function describeRule({ text, file, line }: Rule): string {
  if (line === 0) return `the built-in rule "${text}" (rule files are read-only)`;
  return `the rule "${text}" (${file}:${line})`;
}
