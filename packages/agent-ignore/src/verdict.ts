/**
 * The whole decision: a path keeps the rights that every rule over it leaves.
 *
 * Rules intersect, so their order does not matter, a child never regains what its parent lost, and
 * adding a rule can never add a right. With no rule, all is allowed.
 */
import type { RuleIndex } from "./rule-index.ts";
import { RIGHTS, type Right, type Rule } from "./rules.ts";

export interface Verdict {
  /** A subset of "RWX", in that order. */
  rights: string;
  /** Every rule that applies. */
  rules: Rule[];
}

// #region verdict
/** `names` are absolute names of one file: the path as given, and the path with its links followed. */
export function verdict(index: RuleIndex, ...names: string[]): Verdict {
  const rules = [...new Set(names.flatMap((name) => index.match(name)))];
  const rights = RIGHTS.filter((right) => rules.every((rule) => rule.rights.includes(right)));
  return { rights: rights.join(""), rules };
}
// #endregion verdict

export function takenBy({ rules }: Verdict, right: Right): Rule | undefined {
  return rules.find((rule) => !rule.rights.includes(right));
}

/** Line 0 is the rule that nobody wrote: a rule file protects itself. */
export function cite({ text, file, line }: Rule): string {
  return line ? `the rule "${text}" (${file}:${line})` : `the built-in rule "${text}" (rule files are read-only)`;
}
