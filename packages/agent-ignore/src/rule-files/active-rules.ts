/**
 * The rules that apply in one session, read from disk and kept up to date.
 *
 * A rule file may change during a session, and we cannot tell whether the user or the agent changed it. So a new
 * rule applies at once, but a removed rule stays until the user types `/ignore --reload`. An agent that manages
 * to edit the file gains nothing.
 */
import { statSync } from "node:fs";
import { basename } from "node:path";
import { ConfigError, perSession, realPath, type Session } from "@mini-hermes/five-module/layer";
import { indexRules, type RuleIndex } from "../matching/rule-index.ts";
import type { Rule } from "../rules.ts";
import { checkAgainstDisk } from "./likely-mistakes.ts";
import { parseRuleFile, type RuleFile, readRuleFile, ruleFiles } from "./rule-files.ts";

export interface ActiveRules {
  /** One rule for each line that the user wrote. */
  userRules: Rule[];
  hasUserRules: boolean;
  /** The user's rules, copies of them under their real paths, and the built-in rule for each rule file. */
  allRules: Rule[];
  index: RuleIndex;
  /** How many of the user's rules are no longer in any file. */
  removedCount: number;
}

/** Each method throws for as long as a rule file cannot be understood. */
export interface RuleLoader {
  /** Reads the rule files again. */
  current(session: Session): ActiveRules;
  /** Reads them again only if the last read was over a second ago. */
  cached(session: Session): ActiveRules;
  /** Reads them again, and forgets the rules that are no longer in a file. */
  reload(session: Session): ActiveRules;
}

const CACHE_MS = 1000;

export function ruleLoader(extraFiles: string[]): RuleLoader {
  const lastReadOf = perSession((): { read?: () => ActiveRules; active?: ActiveRules; time: number } => ({ time: 0 }));

  function refresh(session: Session, read = ruleReader(session, extraFiles)): ActiveRules {
    const active = read();
    Object.assign(lastReadOf(session), { read, active, time: performance.now() });
    return active;
  }

  return {
    current: (session) => refresh(session, lastReadOf(session).read),
    cached(session) {
      const { read, active, time } = lastReadOf(session);
      return active && performance.now() - time < CACHE_MS ? active : refresh(session, read);
    },
    reload: (session) => refresh(session),
  };
}

/** Returns a function that reads the rule files, and remembers every rule that it has ever seen in them. */
function ruleReader(session: Session, extraFiles: string[]): () => ActiveRules {
  const files = ruleFiles(session, extraFiles);
  const projectInode = inode(session.root);
  const remembered = new Map<string, Rule>();
  const warningsGiven = new Set<string>();
  let lastTexts: string[] = [];
  let inFiles: Rule[] = [];
  let active: ActiveRules | undefined;

  function parse(texts: string[]): Rule[] {
    const rules = files.flatMap((file, at) => parseRuleFile(texts[at] ?? "", file));
    for (const warning of checkAgainstDisk(rules, session.root)) {
      if (!warningsGiven.has(warning)) session.notice(`AgentIgnore: ${warning}`);
      warningsGiven.add(warning);
    }
    return rules;
  }

  return () => {
    if (active?.hasUserRules && inode(session.root) !== projectInode) {
      throw new ConfigError(`${session.root} has moved, and its rules with it. Start again in the new place.`);
    }
    const texts = files.map(readRuleFile);
    const wasEdited = texts.some((text, at) => text !== lastTexts[at]);
    if (wasEdited) inFiles = parse(texts);
    lastTexts = texts;

    // A symbolic link can appear at any time, so we look up real paths even if no rule file has changed.
    const rules = [...inFiles, ...files.map(readOnlyRuleFor)];
    const countBefore = remembered.size;
    for (const rule of copiesAtRealPaths(rules)) remembered.set(ruleKey(rule), rule);
    if (wasEdited) for (const rule of rules) remembered.set(ruleKey(rule), rule);
    if (active && !wasEdited && remembered.size === countBefore) return active;

    const removedBefore = active?.removedCount ?? 0;
    active = toActiveRules([...remembered.values()], inFiles);
    if (active.removedCount > removedBefore) {
      session.notice("AgentIgnore: a rule was removed or changed. The old one holds until you type /ignore --reload.");
    }
    return active;
  };
}

function toActiveRules(allRules: Rule[], inFiles: Rule[]): ActiveRules {
  const userRules = onePerLine(allRules.filter((rule) => rule.line > 0));
  const removedCount = userRules.length - onePerLine(inFiles).length;
  return { userRules, hasUserRules: userRules.length > 0, allRules, index: indexRules(allRules), removedCount };
}

/** Braces and symbolic links make several rules from one line. */
export function onePerLine(rules: Rule[]): Rule[] {
  return [...new Map(rules.map((rule) => [`${rule.file}\0${rule.text}`, rule])).values()];
}

/** A rule that names a symbolic link also protects the link's target. */
function copiesAtRealPaths(rules: Rule[]): Rule[] {
  const bases = new Set(rules.map((rule) => rule.base));
  const realPaths = new Map([...bases].map((base) => [base, realPath(base)]));
  return rules.flatMap((rule) => {
    const base = realPaths.get(rule.base) ?? rule.base;
    return base === rule.base ? [] : [{ ...rule, base }];
  });
}

/** This applies even if the file does not exist, so the agent cannot create one either. */
function readOnlyRuleFor({ path }: RuleFile): Rule {
  return { base: path, glob: "", rights: "RX", text: `${basename(path)}::RX`, file: path, line: 0 };
}

function ruleKey({ file, text, base, glob }: Rule): string {
  return [file, text, base, glob].join("\0");
}

function inode(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.ino;
}
