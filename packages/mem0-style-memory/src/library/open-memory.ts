/** Memory as a library, without an agent. The methods have Mem0's names, and step 6's rules decide what is stored. */
import { homedir } from "node:os";
import { join } from "node:path";
import { ConfigError } from "@mini-hermes/five-module/layer";
import type { Change, Fact, Outcome } from "@mini-hermes/memory-rules";
import {
  checkBudget,
  correctFact,
  DEFAULT_BUDGET,
  expire,
  forget,
  type MemoryContext,
  recordRecalls,
} from "@mini-hermes/memory-rules/parts";
import { defaultUrl, openDatabase } from "../db/database.ts";
import { withReconciliation } from "../reconcile.ts";
import { embedNewEntries } from "../search/embed-entries.ts";
import { type SearchIndex, searchSettings } from "../search/search-index.ts";
import { factStore, markRelevant, ownerOf, searchFacts } from "../store/facts.ts";
import { appendLines, deleteLines, searchLines } from "../store/transcripts.ts";
import * as check from "./arguments.ts";
import type { HistoryEntry, Item, Memory, OpenMemoryOptions, Owner, Transcripts, Written } from "./types.ts";
import { createWriter } from "./writer.ts";

/** A call fails if the database stays locked or silent for this long. */
const DATABASE_TIMEOUT_MS = 15_000;

export async function openMemory(options: OpenMemoryOptions = {}): Promise<Memory> {
  const { budget = DEFAULT_BUDGET, now = Date.now, onNotice: notice = () => {}, onProgress } = options;
  checkBudget(budget);
  const url = options.url || defaultUrl(process.env.MINI_HERMES_HOME || join(homedir(), ".mini-hermes"));
  const db = openDatabase(url, DATABASE_TIMEOUT_MS);
  const index: SearchIndex = { ...searchSettings(options), db, notice, onProgress };
  const store = withReconciliation(factStore(index), now);
  const writer = await createWriter(options.model);
  await db.open().catch(async (error) => {
    await db.close();
    throw error;
  });

  function contextOf(owner: Owner): MemoryContext {
    return { store, scope: check.scope(owner), budget, now, notice };
  }

  async function findFact(id: string, owner?: { userId: string }): Promise<Fact | undefined> {
    check.text(id, "The id");
    const userId = owner ? check.name(owner.userId, "userId") : await ownerOf(db, id);
    if (!userId) return undefined;
    const [fact] = await store.read({ userId, among: { ids: [id] } });
    return fact;
  }

  return {
    async add(input, owner) {
      const outcomes = await writer.write(contextOf(owner), check.messages(input), owner);
      await embedNewEntries({ index, userId: owner.userId }, "facts");
      return { results: outcomes.map(toWritten) };
    },
    search: (query, owner) =>
      withWarnings(index, async (index) => {
        const context = contextOf(owner);
        await expire(context, owner);
        await embedNewEntries({ index, userId: owner.userId }, "facts");
        const found = await searchFacts(index, check.text(query, "The query"), owner, check.limit(owner.topK));
        if (owner.sessionId) {
          const marked = await markRelevant(index, query, found);
          const recalled = marked.filter(({ relevant }) => relevant).map(({ fact }) => fact);
          await recordRecalls(context, recalled, check.name(owner.sessionId, "sessionId"));
        }
        return found.map(({ fact, score, signals }) => ({ ...toItem(fact), score, signals }));
      }),
    async get(id, owner) {
      const fact = await findFact(id, owner);
      return fact ? toItem(fact) : null;
    },
    async getAll(owner) {
      await expire(contextOf(owner), owner);
      const facts = await store.read({ userId: owner.userId, project: owner.project });
      return { results: facts.filter(({ tier }) => owner.archived || tier !== "archived").map(toItem) };
    },
    async update(id, text, owner) {
      const old = await findFact(id, owner);
      if (!old) throw new ConfigError("No memory has that id. getAll() lists the ids.");
      const outcome = (await correctFact(contextOf(old), old, check.text(text, "The text"))).at(-1);
      if (!outcome?.fact)
        throw new ConfigError(`The text was refused by the rule "${outcome?.rule}". Nothing changed.`);
      await embedNewEntries({ index, userId: old.userId }, "facts");
      return toItem(outcome.fact);
    },
    async delete(id, owner) {
      const fact = await findFact(id, owner);
      if (fact) await forget(contextOf(fact), fact);
      return fact !== undefined;
    },
    history: async (id, owner) => (await findFact(id, owner))?.history.map(toHistoryEntry) ?? [],
    transcripts: transcriptsOf(index, now),
    async close() {
      await writer.finish();
      await db.close();
    },
  };
}

function transcriptsOf(index: SearchIndex, now: () => number): Transcripts {
  return {
    async append(lines, owner) {
      const { userId, project } = check.scope(owner);
      const sessionId = check.name(owner.sessionId, "sessionId");
      await appendLines(index, { userId, kind: "lines", project }, sessionId, check.lines(lines, now()));
      await embedNewEntries({ index, userId, project }, "lines");
    },
    search: (query, owner) =>
      withWarnings(index, async (index) => {
        const { userId } = check.scope(owner);
        const { project, topK, without } = owner;
        await embedNewEntries({ index, userId, project }, "lines");
        const options = { userId, kind: "lines", project, limit: check.limit(topK), now: now(), without } as const;
        const found = await searchLines(index, check.text(query, "The query"), options);
        return found.map(({ line: { id, sessionId, speaker, text, at }, score, signals }) => {
          return { id, sessionId, speaker, text, at: isoTime(at), score, signals };
        });
      }),
    async delete(owner) {
      return deleteLines({ index, userId: check.scope(owner).userId }, check.name(owner.sessionId, "sessionId"));
    },
  };
}

/** Runs a search, and returns the notices that it caused together with its results. */
async function withWarnings<T>(index: SearchIndex, search: (index: SearchIndex) => Promise<T[]>) {
  const warnings: string[] = [];
  function notice(text: string): void {
    warnings.push(text);
    index.notice(text);
  }
  const results = await search({ ...index, notice });
  return warnings.length ? { results, warnings } : { results };
}

function toItem({ id, text, userId, project, kind, tier, source, createdAt, updatedAt, expiresAt }: Fact): Item {
  const times = { createdAt: isoTime(createdAt), updatedAt: isoTime(updatedAt) };
  const expiry = expiresAt === undefined ? {} : { expiresAt: isoTime(expiresAt) };
  return { id, memory: text, userId, project, kind, tier, source, ...times, ...expiry };
}

function toWritten({ event, fact, text, rule }: Outcome): Written {
  return { event, ...(fact && { id: fact.id }), memory: text, ...(rule && { rule }) };
}

function toHistoryEntry(change: Change, position: number): HistoryEntry {
  const { rule, tier, text, previous, at } = change;
  const event = position === 0 ? "ADD" : eventOf(change);
  return { event, rule, tier, memory: text, ...(previous !== undefined && { previous }), at: isoTime(at) };
}

function eventOf({ rule, tier }: Change): HistoryEntry["event"] {
  if (["promote", "cool", "expire"].includes(rule)) return "MOVE";
  return tier === "archived" ? "DELETE" : "UPDATE";
}

function isoTime(time: number): string {
  return new Date(time).toISOString();
}
