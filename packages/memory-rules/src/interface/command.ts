/** `/memory`: the user can list facts, ask why each is in its tier, and correct or erase it. */
import { writeFile } from "node:fs/promises";
import { type Command, ConfigError, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { labelSentence } from "../cues/cues.ts";
import { type Fact, TIERS, type Tier } from "../fact.ts";
import {
  CONVERSATION_REMAINS,
  formatCount,
  formatHistory,
  formatLine,
  formatOutcome,
  formatRow,
} from "../store/format.ts";
import { cool, correctFact, expire, findFact, forget, type MemoryContext, saveFacts } from "../store/operations.ts";
import { review } from "./review.ts";

type Action = (rest: string, memory: MemoryContext, session: Session) => Promise<string>;

const USAGE =
  "[list [all] | search <words> | add <text> | why <id> | correct <id> <text> | move <id>... user|project | review | forget <id>... | export [file]]";
const MAX_LISTED = 50;

const ACTIONS: Record<string, Action> = {
  async list(rest, { store, scope }) {
    if (!/^(?:all)?$/i.test(rest)) throw new ConfigError(`Usage: /memory ${USAGE}`);
    const facts = await store.read(scope);
    const inTier = (tier: Tier): Fact[] => facts.filter((fact) => fact.tier === tier).reverse();
    const live = TIERS.slice(0, -1).flatMap(inTier);
    const shown = rest ? TIERS.flatMap(inTier) : live.slice(0, MAX_LISTED);
    const hidden = facts.length - shown.length;
    const lines = [...shown.map(formatRow), ...(hidden ? [`${hidden} older or archived: /memory list all`] : [])];
    return lines.join("\n") || "Nothing is remembered yet. Add a fact with /memory add <text>.";
  },
  async search(query, { store, scope }) {
    const found = await store.search(required(query), scope, 20);
    return found.map(({ fact }) => formatRow(fact)).join("\n") || "No fact matches.";
  },
  add: (text, memory, session) => saveTyped(required(text), memory, session),
  why: async (id, memory) => formatHistory(await factWithId(id, memory)),
  async correct(rest, memory, session) {
    const [id, text] = firstWord(rest);
    return saveTyped(required(text), memory, session, await factWithId(id, memory));
  },
  review: async (_, { store, scope, now }) => review(await store.read(scope), now()),
  async move(rest, memory) {
    const [, ids = "", target = ""] = /^(.*\S)\s+(user|project)$/i.exec(rest) ?? [];
    const facts = await factsWithIds(ids, memory);
    const project = target.toLowerCase() === "user" ? "" : memory.scope.project;
    if (project === undefined) throw new ConfigError("This session has no project to move a fact into.");
    // With a list of sessions, a fact from an earlier release counts as checked, so `review` no longer lists it.
    const move = (fact: Fact): Fact => ({ ...fact, project, sessions: fact.sessions ?? [] });
    await memory.store.change({ ...memory.scope, among: { ids: facts.map(({ id }) => id) } }, (all) => all.map(move));
    await cool(memory);
    return `Moved ${formatCount(facts.length, "fact")} to ${project ? "this project" : "all projects"}.`;
  },
  async forget(ids, memory) {
    const facts = await factsWithIds(ids, memory);
    for (const fact of facts) await forget(memory, fact);
    const erased = facts.length === 1 ? "the fact and its history" : `${facts.length} facts and their history`;
    return `Erased ${erased}. ${CONVERSATION_REMAINS}`;
  },
  async export(path, { store, scope }, session) {
    const facts = await store.read({ userId: scope.userId });
    const json = JSON.stringify({ version: 1, facts, inbox: [] }, null, 2);
    if (!path) return json;
    const file = resolvePath(session.cwd, path.replace(/^(["'])(.+)\1$/, "$2"));
    await writeFile(file, `${json}\n`, { flag: "wx", mode: 0o600 }).catch((error: NodeJS.ErrnoException) => {
      throw new ConfigError(
        `${file} ${error.code === "EEXIST" ? "exists" : `cannot be written (${error.code})`}. Name a new file.`,
      );
    });
    return `Wrote ${formatCount(facts.length, "fact")} to ${file}.`;
  },
};

export function memoryCommand(memoryOf: (session: Session) => MemoryContext): Command {
  return {
    name: "memory",
    usage: "[search|add|why|correct|move|review|forget|export]",
    description: "List, explain or change what is remembered",
    async run(args, { session }) {
      const [name, rest] = firstWord(args.trim() || "list");
      const action = Object.hasOwn(ACTIONS, name.toLowerCase()) && ACTIONS[name.toLowerCase()];
      if (!action) throw new ConfigError(`Usage: /memory ${USAGE}`);
      const memory = memoryOf(session);
      await expire(memory);
      return action(rest, memory, session);
    },
  };
}

/** The user typed this text, so it counts as a request to remember. */
async function saveTyped(text: string, memory: MemoryContext, session: Session, old?: Fact): Promise<string> {
  const safe = session.mask(text);
  const outcomes = await (old
    ? correctFact(memory, old, safe)
    : saveFacts(memory, [labelSentence(safe, memory.now(), { asked: true })]));
  return outcomes.map(formatOutcome).join("\n");
}

/** Every id is looked up first, so that a mistyped one changes nothing. */
function factsWithIds(ids: string, memory: MemoryContext): Promise<Fact[]> {
  return Promise.all([...new Set(required(ids).split(/[\s,]+/))].map((id) => factWithId(id, memory)));
}

async function factWithId(id: string, memory: MemoryContext): Promise<Fact> {
  // An id may be copied from a notice, with its brackets.
  const bare = required(id).replace(/^\[|\]$/g, "");
  const fact = await findFact(memory, bare.toLowerCase());
  if (!fact) throw new ConfigError(`No fact has the id "${formatLine(id, 40)}". /memory lists the ids.`);
  return fact;
}

function required(text: string): string {
  if (!text) throw new ConfigError(`Usage: /memory ${USAGE}`);
  return text;
}

function firstWord(text: string): [string, string] {
  const [word = ""] = text.split(/\s/, 1);
  return [word, text.slice(word.length).trim()];
}
