/**
 * The rules that apply in one session, read from disk and kept up to date.
 *
 * A rule file may change during a session, and we cannot tell whether the user or the agent changed it. So a new
 * rule applies at once, but a removed rule stays until the user types `/ignore --reload`. An agent that manages
 * to edit the file gains nothing.
 */
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { type Call, ConfigError, realPath, type Session } from "@mini-hermes/five-module/layer";
import { indexRules, type RuleIndex } from "../matching/rule-index.ts";
import { parseRules, type Rule } from "../rules.ts";
import { checkAgainstDisk } from "./likely-mistakes.ts";
import { nestedRuleFiles, type RuleFile, readRuleFile, ruleFiles } from "./rule-files.ts";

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

/** The text of each rule file, and the rules in them all. */
type Parsed = { texts: string[]; rules: Rule[] };

const CACHE_MS = 1000;
const REMOVED_NOTICE = "AgentIgnore: a rule was removed or changed. The old one holds until you type /ignore --reload.";

/** Each method that returns rules throws for as long as a rule file cannot be understood. */
export class SessionRules {
  private readonly files: RuleFile[];
  private projectInode: number | undefined;
  /** Every rule that has been in a file since the start, or since the last reload. */
  private readonly remembered = new Map<string, Rule>();
  private readonly warningsGiven = new Set<string>();
  private cache: { active: ActiveRules; parsed: Parsed; time: number; searchedFolders: Set<string> } | undefined;

  constructor(
    private readonly session: Session,
    extraFiles: string[],
  ) {
    this.files = ruleFiles(session, extraFiles);
    this.projectInode = inode(session.root);
    this.findNestedFiles();
  }

  /** Reads the rule files again. */
  current(): ActiveRules {
    const { session, remembered } = this;
    let active = this.cache?.active;
    if (active?.hasUserRules && inode(session.root) !== this.projectInode) {
      throw new ConfigError(`${session.root} has moved, and its rules with it. Start again in the new place.`);
    }
    const parsed = this.readFiles();

    // A symbolic link can appear at any time, so we look up real paths even if no rule file has changed.
    const rules = [...parsed.rules, ...this.files.map(readOnlyRuleFor)];
    const countBefore = remembered.size;
    for (const rule of copiesAtRealPaths(rules)) remembered.set(ruleKey(rule), rule);
    if (!active || parsed !== this.cache?.parsed || remembered.size > countBefore) {
      for (const rule of rules) remembered.set(ruleKey(rule), rule);
      const removedBefore = active?.removedCount ?? 0;
      active = toActiveRules([...remembered.values()], parsed.rules);
      if (active.removedCount > removedBefore) session.notice(REMOVED_NOTICE);
    }
    this.cache = { active, parsed, time: performance.now(), searchedFolders: new Set() };
    return active;
  }

  /** For a question about this path. It reads the files again only after a second, or if it finds a new one. */
  cached(path: string): ActiveRules {
    const { cache } = this;
    if (!cache?.searchedFolders.has(dirname(path))) this.findNestedFiles([dirname(path)]);
    const hasNewFile = cache?.parsed.texts.length !== this.files.length;
    if (!cache || hasNewFile || performance.now() - cache.time > CACHE_MS) return this.current();
    cache.searchedFolders.add(dirname(path));
    return cache.active;
  }

  /** Forgets the rules that are no longer in a file. If a file is broken, this throws, and the old rules stay. */
  reload(): ActiveRules {
    this.findNestedFiles();
    this.readFiles();
    this.projectInode = inode(this.session.root);
    this.remembered.clear();
    this.cache = undefined;
    return this.current();
  }

  /** Looks in the subfolders for rule files that could apply to this call. */
  findFilesFor({ effects, command }: Call): void {
    // A command, or a tool that declares no effects, may touch any folder.
    const paths = command === undefined ? effects?.flatMap(({ path, realPath }) => [path, realPath]) : undefined;
    this.findNestedFiles(paths);
  }

  private findNestedFiles(paths?: string[]): void {
    const found = new Set(nestedRuleFiles(this.session, paths));
    for (const { path } of this.files) found.delete(path);
    for (const path of found) this.files.push({ path });
  }

  /** The files are parsed again only if one of them has changed. */
  private readFiles(): Parsed {
    const read = this.files.map((file) => ({ ...file, ...readRuleFile(file) }));
    const last = this.cache?.parsed;
    if (last && read.every(({ text }, at) => text === last.texts[at])) return last;
    const homeDir = homedir();
    try {
      const rules = read.flatMap(({ text, path: file, global }) => parseRules(text, { file, homeDir, global }));
      const guessedFiles = read.filter(({ isGuessed }) => isGuessed).map(({ path }) => path);
      for (const warning of checkAgainstDisk(rules, this.session.root, guessedFiles)) {
        if (!this.warningsGiven.has(warning)) this.session.notice(`AgentIgnore: ${warning}`);
        this.warningsGiven.add(warning);
      }
      return { texts: read.map(({ text }) => text), rules };
    } catch (error) {
      throw new ConfigError((error as Error).message);
    }
  }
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
