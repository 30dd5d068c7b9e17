/**
 * The decision at the centre of AgentIgnore: a path keeps a right only if every rule that matches it leaves that right.
 *
 * With `docs::RX` and `docs/a.md::RW`, the file `docs/a.md` keeps only R. Because rights are intersected, the order
 * of the rules does not matter, and adding a rule can never add a right. A path that no rule matches keeps all three.
 */
import type { RuleIndex } from "./matching/rule-index.ts";
import { RIGHTS, type Right, type Rule } from "./rules.ts";

export interface Verdict {
  /** The rights that are left: a subset of "RWX", in that order. */
  rights: string;
  /** Every rule that matches the path or a folder above it. */
  rules: Rule[];
}

// #region verdict
/** `names` are absolute names of the same file: the path as it was given, and the path with its links followed. */
export function verdict(index: RuleIndex, ...names: string[]): Verdict {
  // The index holds all the rules, and quickly finds those that match a path.
  const matches = names.flatMap((name) => index.match(name));
  const rules = [...new Set(matches)];
  const rights = RIGHTS.filter((right) => rules.every((rule) => rule.rights.includes(right)));
  return { rights: rights.join(""), rules };
}

/** The first rule that takes this right away, or undefined if the path has the right. */
export function ruleThatRemoves(right: Right, { rules }: Verdict): Rule | undefined {
  return rules.find((rule) => !rule.rights.includes(right));
}
// #endregion verdict
