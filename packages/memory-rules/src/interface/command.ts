/** `/memory`: the person can see every fact, ask why it is where it is, and overrule it. */
import { writeFile } from "node:fs/promises";
import { type Command, ConfigError, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { labelSentence } from "../cues.ts";
import { type Fact, TIERS, type Tier } from "../fact.ts";
import {
  CONVERSATION_REMAINS,
  formatCount,
  formatHistory,
  formatLine,
  formatOutcome,
  formatRow,
} from "../store/format.ts";
import { correctFact, expire, findFact, forget, type MemoryContext, saveFacts } from "../store/operations.ts";

type Action = (rest: string, memory: MemoryContext, session: Session) => Promise<string>;

const USAGE =
  "[list [all] | search <words> | add <text> | why <id> | correct <id> <text> | forget <id> | export [file]]";
const MOST_LISTED = 50;

const ACTIONS: Record<string, Action> = {
  async list(rest, { store, scope }) {
    if (!/^(?:all)?$/i.test(rest)) throw new ConfigError(`Usage: /memory ${USAGE}`);
    const facts = await store.read(scope);
    const inTier = (tier: Tier): Fact[] => facts.filter((fact) => fact.tier === tier).reverse();
    const live = TIERS.slice(0, -1).flatMap(inTier);
    const shown = rest ? TIERS.flatMap(inTier) : live.slice(0, MOST_LISTED);
    const hidden = facts.length - shown.length;
    const lines = [...shown.map(formatRow), ...(hidden ? [`${hidden} older or archived: /memory list all`] : [])];
    return lines.join("\n") || "Nothing is remembered yet. Add a fact with /memory add <text>.";
  },
  async search(query, { store, scope }) {
    const found = await store.search(required(query), scope, 20);
    return found.map(({ fact }) => formatRow(fact)).join("\n") || "No fact matches.";
  },
  add: (text, memory, session) => state(required(text), memory, session),
  why: async (id, memory) => formatHistory(await named(id, memory)),
  async correct(rest, memory, session) {
    const [id, text] = firstWord(rest);
    return state(required(text), memory, session, await named(id, memory));
  },
  async forget(id, memory) {
    await forget(memory, await named(id, memory));
    return `Erased the fact and its history. ${CONVERSATION_REMAINS}`;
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
    usage: "[search|add|why|correct|forget|export]",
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

/** A command is the user speaking. */
async function state(text: string, memory: MemoryContext, session: Session, old?: Fact): Promise<string> {
  const safe = session.mask(text);
  const outcomes = await (old
    ? correctFact(memory, old, safe)
    : saveFacts(memory, [labelSentence(safe, memory.now(), true)]));
  return outcomes.map(formatOutcome).join("\n");
}

async function named(id: string, memory: MemoryContext): Promise<Fact> {
  const fact = await findFact(
    memory,
    required(id)
      .toLowerCase()
      .replace(/^\[|\]$/g, ""),
  );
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
