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
import { type Call, ConfigError, perSession, realPath, type Session } from "@mini-hermes/five-module/layer";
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

/** Each method throws for as long as a rule file cannot be understood. */
export interface RuleLoader {
  /** Reads the rule files again. */
  current(session: Session): ActiveRules;
  /** For a question about this path. It looks at the disk only if it last did so over a second ago. */
  cached(session: Session, path: string): ActiveRules;
  /** Reads them again, and forgets the rules that are no longer in a file. */
  reload(session: Session): ActiveRules;
  /** Looks in the subfolders for rule files that could apply to this call. */
  findFilesFor(call: Call): void;
}

const CACHE_MS = 1000;

export function ruleLoader(extraFiles: string[]): RuleLoader {
  const stateOf = perSession((session) => {
    const files = ruleFiles(session, extraFiles);
    addFiles(files, nestedRuleFiles(session));
    const cache = { active: undefined as ActiveRules | undefined, time: 0, searchedFolders: new Set<string>() };
    return { files, read: ruleReader(session, files), cache };
  });

  function current(session: Session): ActiveRules {
    const state = stateOf(session);
    const active = state.read();
    state.cache = { active, time: performance.now(), searchedFolders: new Set() };
    return active;
  }

  return {
    current,
    cached(session, path) {
      const { files, cache } = stateOf(session);
      const folder = dirname(path);
      const hasNewFile = !cache.searchedFolders.has(folder) && addFiles(files, nestedRuleFiles(session, [folder]));
      if (!cache.active || hasNewFile || performance.now() - cache.time > CACHE_MS) return current(session);
      cache.searchedFolders.add(folder);
      return cache.active;
    },
    reload(session) {
      const state = stateOf(session);
      addFiles(state.files, nestedRuleFiles(session));
      const read = ruleReader(session, state.files);
      // If a file is broken, this throws, and the old rules stay.
      read();
      state.read = read;
      return current(session);
    },
    findFilesFor({ session, effects, command }) {
      // A command, or a tool that declares no effects, may touch any folder.
      const paths = command === undefined ? effects?.flatMap(({ path, realPath }) => [path, realPath]) : undefined;
      addFiles(stateOf(session).files, nestedRuleFiles(session, paths));
    },
  };
}

/** Returns whether any of the paths was new. */
function addFiles(files: RuleFile[], paths: string[]): boolean {
  const added = [...new Set(paths)].filter((path) => !files.some((file) => file.path === path));
  files.push(...added.map((path) => ({ path })));
  return added.length > 0;
}

/** Returns a function that reads the rule files, and remembers every rule that it has ever seen in them. */
function ruleReader(session: Session, files: RuleFile[]): () => ActiveRules {
  const projectInode = inode(session.root);
  const remembered = new Map<string, Rule>();
  const warningsGiven = new Set<string>();
  let lastTexts: string[] = [];
  let inFiles: Rule[] = [];
  let active: ActiveRules | undefined;

  function parse(read: (RuleFile & ReturnType<typeof readRuleFile>)[]): Rule[] {
    try {
      const rules = read.flatMap(({ text, path, global }) =>
        parseRules(text, { file: path, homeDir: homedir(), global }),
      );
      const guessedFiles = read.filter(({ isGuessed }) => isGuessed).map(({ path }) => path);
      for (const warning of checkAgainstDisk(rules, session.root, guessedFiles)) {
        if (!warningsGiven.has(warning)) session.notice(`AgentIgnore: ${warning}`);
        warningsGiven.add(warning);
      }
      return rules;
    } catch (error) {
      throw new ConfigError((error as Error).message);
    }
  }

  return () => {
    if (active?.hasUserRules && inode(session.root) !== projectInode) {
      throw new ConfigError(`${session.root} has moved, and its rules with it. Start again in the new place.`);
    }
    const read = files.map((file) => ({ ...file, ...readRuleFile(file) }));
    const wasEdited = read.some(({ text }, at) => text !== lastTexts[at]);
    if (wasEdited) inFiles = parse(read);
    lastTexts = read.map(({ text }) => text);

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
