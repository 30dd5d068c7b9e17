/** Finds mistakes from the text of the rules alone. It reads no file, so it also runs in a browser. */
import { parseRules, type Rule, type RuleSource } from "../rules.ts";
import { type MistakeKind, RuleError } from "../syntax/mistakes.ts";
import { expandBraces, expandHome, splitPathAndRights, withoutComment } from "../syntax/rule-syntax.ts";

export interface Mistake extends Pick<RuleError, "kind" | "line" | "message"> {
  text: string;
  /** True if the agent would not start, and false if it would only show a notice. */
  isError: boolean;
}

const RIGHT_WORD = "([rwx-]{1,3}|read|write|exec(ute)?|run|only|ro|none|deny)";

/** These are tested on a rule's path, after its braces are expanded. The first that matches counts. */
const LIKELY: [kind: MistakeKind, pattern: RegExp][] = [
  ["likely-list-marker", /^([-*+•·–]|\d+[.)])\s/],
  ["likely-comment", /\s(\/\/|\/\*|--\s|<!--|;)/],
  ["likely-rights", new RegExp(`[:：=]\\s*${RIGHT_WORD}([\\s,/+|]+${RIGHT_WORD}|-?only)*$`, "i")],
  ["likely-open-brace", /\{[^}]*$|^[^{]*\}/],
  ["likely-several-paths", /[,;](\s|$)|\/[,;]|[，；、]/],
  // Input methods type look-alikes of our symbols, such as "／" and "∷".
  ["likely-symbol", /(?!\p{ASCII})[\p{Po}\p{Sm}\p{Sk}]/u],
  // These characters are rare in file names, but common in lists, comments, settings and regular expressions.
  ["likely-unusual", /[\s,;:=|^$#<>()"'`“”‘’]|[\uFF01-\uFF5E]|^\[.*\]$|\/\.[a-z]*\+/],
];

/** At most one mistake for each line. It assumes that no path has an unusual name, such as `Smith, John`. */
export function findMistakes(fileText: string, source: RuleSource): Mistake[] {
  return fileText.split(/\r\n|\r|\n/).flatMap((typed, at) => {
    const rule = { text: withoutComment(typed), file: source.file, line: at + 1 };
    const kind = kindOfMistake(rule.text, source);
    if (!kind) return [];
    const { message, line } = new RuleError(kind, rule);
    return { kind, line, message, text: rule.text, isError: kind !== "likely-unusual" };
  });
}

function kindOfMistake(text: string, source: RuleSource): MistakeKind | undefined {
  try {
    const [rule] = parseRules(text, source);
    return rule && likelyMistake(rule);
  } catch (error) {
    return (error as RuleError).kind;
  }
}

/** For a rule that is valid, but probably does not protect what its author meant, such as `secrets/, .env`. */
export function likelyMistake({ text }: Rule): MistakeKind | undefined {
  const { path, isQuoted } = splitPathAndRights(text);
  // Quotes and escaped spaces show that the author meant an unusual name.
  if (isQuoted || /\\[ #]/.test(text)) return undefined;
  // The author of `a:r::` knows the syntax, and probably means a name with a colon in it.
  if (/[^:]:[^:].*::/.test(text)) return "likely-unusual";
  const paths = expandBraces(expandHome(path, "~"));
  return LIKELY.find(([, pattern]) => paths.some((each) => pattern.test(each)))?.[0];
}
