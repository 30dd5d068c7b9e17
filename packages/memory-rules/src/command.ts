/** `/memory`: the person can see every fact, ask why it is where it is, and overrule it. */
import { writeFile } from "node:fs/promises";
import { type Command, resolvePath, type Session } from "@mini-hermes/five-module/layer";
import { label } from "./cues.ts";
import { type Fact, TIERS, type Tier } from "./fact.ts";
import { amend, expire, find, forget, keep, type Notebook } from "./notebook.ts";
import { CONVERSATION_REMAINS, count, explain, oneLine, row, verdict } from "./show.ts";

type Action = (rest: string, book: Notebook, session: Session) => Promise<string>;

const USAGE =
  "[list [all] | search <words> | add <text> | why <id> | correct <id> <text> | forget <id> | export [file]]";
const MOST_LISTED = 50;

const ACTIONS: Record<string, Action> = {
  async list(rest, { store, scope }) {
    if (!/^(?:all)?$/i.test(rest)) throw new Error(`Usage: /memory ${USAGE}`);
    const facts = await store.read(scope);
    const inTier = (tier: Tier): Fact[] => facts.filter((fact) => fact.tier === tier).reverse();
    const live = TIERS.slice(0, -1).flatMap(inTier);
    const shown = rest ? TIERS.flatMap(inTier) : live.slice(0, MOST_LISTED);
    const hidden = facts.length - shown.length;
    const lines = [...shown.map(row), ...(hidden ? [`${hidden} older or archived: /memory list all`] : [])];
    return lines.join("\n") || "Nothing is remembered yet. Add a fact with /memory add <text>.";
  },
  async search(query, { store, scope }) {
    const found = await store.search(required(query), scope, 20);
    return found.map(({ fact }) => row(fact)).join("\n") || "No fact matches.";
  },
  add: (text, book, session) => state(required(text), book, session),
  why: async (id, book) => explain(await named(id, book)),
  async correct(rest, book, session) {
    const [id, text] = firstWord(rest);
    return state(required(text), book, session, await named(id, book));
  },
  async forget(id, book) {
    await forget(book, await named(id, book));
    return `Erased the fact and its history. ${CONVERSATION_REMAINS}`;
  },
  async export(path, { store, scope }, session) {
    const facts = await store.read({ userId: scope.userId });
    const json = JSON.stringify({ version: 1, facts, inbox: [] }, null, 2);
    if (!path) return json;
    const file = resolvePath(session.cwd, path.replace(/^(["'])(.+)\1$/, "$2"));
    await writeFile(file, `${json}\n`, { flag: "wx", mode: 0o600 }).catch((error: NodeJS.ErrnoException) => {
      throw new Error(
        `${file} ${error.code === "EEXIST" ? "exists" : `cannot be written (${error.code})`}. Name a new file.`,
      );
    });
    return `Wrote ${count(facts.length, "fact")} to ${file}.`;
  },
};

export function memoryCommand(bookOf: (session: Session) => Notebook): Command {
  return {
    name: "memory",
    usage: "[search|add|why|correct|forget|export]",
    description: "List, explain or change what is remembered",
    async run(args, { session }) {
      const [name, rest] = firstWord(args.trim() || "list");
      const action = Object.hasOwn(ACTIONS, name.toLowerCase()) && ACTIONS[name.toLowerCase()];
      if (!action) throw new Error(`Usage: /memory ${USAGE}`);
      const book = bookOf(session);
      await expire(book);
      return action(rest, book, session);
    },
  };
}

/** A command is the user speaking. */
async function state(text: string, book: Notebook, session: Session, old?: Fact): Promise<string> {
  const safe = session.mask(text);
  const outcomes = await (old ? amend(book, old, safe) : keep(book, [label(safe, book.now(), true)]));
  return outcomes.map(verdict).join("\n");
}

async function named(id: string, book: Notebook): Promise<Fact> {
  const fact = await find(
    book,
    required(id)
      .toLowerCase()
      .replace(/^\[|\]$/g, ""),
  );
  if (!fact) throw new Error(`No fact has the id "${oneLine(id, 40)}". /memory lists the ids.`);
  return fact;
}

function required(text: string): string {
  if (!text) throw new Error(`Usage: /memory ${USAGE}`);
  return text;
}

function firstWord(text: string): [string, string] {
  const [word = ""] = text.split(/\s/, 1);
  return [word, text.slice(word.length).trim()];
}
