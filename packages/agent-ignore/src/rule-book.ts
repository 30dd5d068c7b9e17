/**
 * The rules in force for one session, read from disk and kept up to date.
 *
 * A file may change in mid-session, and nothing says whose hand changed it. So a new rule binds at
 * once, while a removed one stays until the user asks for a reload: tampering gains the agent nothing.
 */
import { statSync } from "node:fs";
import { basename } from "node:path";
import { ConfigError, realPath, type Session, type State } from "@mini-hermes/five-module/layer";
import { parseRuleFile, type RuleFile, readRuleFile, ruleFiles } from "./rule-files.ts";
import { indexRules, type RuleIndex } from "./rule-index.ts";
import type { Rule } from "./rules.ts";

export interface RuleBook {
  /** What the user wrote. */
  written: Rule[];
  /** Those, the same again under their real paths, and one for each rule file. */
  rules: Rule[];
  index: RuleIndex;
  /** How many of the written rules are no longer in any file. */
  removed: number;
}

/** Each throws while a rule file cannot be understood. */
export interface RuleBooks {
  current(session: Session): RuleBook;
  /** For a search, which asks about every file: the rule files are not read again for each. */
  recent(session: Session): RuleBook;
  /** Forgets the rules that are no longer in a file. */
  reload(session: Session): RuleBook;
}

const RECENT_MS = 1000;

export function ruleBooks(extraFiles: string[]): RuleBooks {
  // Keyed by the live state, which a session shares with its children and with nobody else.
  const open = new WeakMap<State, { read: () => RuleBook; book: RuleBook; at: number }>();

  function refresh(session: Session, read = openRuleBook(session, extraFiles)): RuleBook {
    const book = read();
    open.set(session.state, { read, book, at: performance.now() });
    return book;
  }

  return {
    current: (session) => refresh(session, open.get(session.state)?.read),
    recent(session) {
      const last = open.get(session.state);
      return last && performance.now() - last.at < RECENT_MS ? last.book : refresh(session, last?.read);
    },
    reload: (session) => refresh(session),
  };
}

function openRuleBook(session: Session, extraFiles: string[]): () => RuleBook {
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
    if (edited) onDisk = files.flatMap((file, at) => parseRuleFile(now[at] ?? "", file));
    texts = now;

    // A link can appear at any time, so real paths are looked up again even if no file has changed.
    const stated = [...onDisk, ...files.map(protect)];
    const bases = new Set(stated.map((rule) => rule.base));
    const links = new Map([...bases].map((base) => [base, realPath(base)]));
    const before = kept.size;
    for (const rule of stated) {
      const real = links.get(rule.base) ?? rule.base;
      if (real !== rule.base) kept.set(identity({ ...rule, base: real }), { ...rule, base: real });
      if (edited) kept.set(identity(rule), rule);
    }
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

/** Whether or not the file exists yet. */
function protect({ path }: RuleFile): Rule {
  return { base: path, glob: "", rights: "RX", text: `${basename(path)}::RX`, file: path, line: 0 };
}

function identity({ file, text, base, glob }: Rule): string {
  return [file, text, base, glob].join("\0");
}

function inode(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.ino;
}
