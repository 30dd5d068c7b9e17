/** Memory as a library, with no agent: Mem0's methods, on step 6's rules. */
import { homedir } from "node:os";
import { join } from "node:path";
import type { Fact } from "@mini-hermes/memory-rules";
import {
  amend,
  checkBudget,
  DEFAULT_BUDGET,
  expire,
  forget,
  type Notebook,
  use,
} from "@mini-hermes/memory-rules/parts";
import * as check from "./arguments.ts";
import { defaultUrl } from "./db/open.ts";
import { factStore, ownerOf, searchFacts } from "./fact-store.ts";
import { iso, toHistoryEntry, toItem, toWritten } from "./items.ts";
import { embedWaiting, openLibrary } from "./library.ts";
import type { Memory, OpenMemoryOptions, Owner } from "./memory-types.ts";
import type { Library } from "./search/hybrid.ts";
import { findShelves } from "./search/shelves.ts";
import { appendLines, deleteLines, searchLines } from "./transcripts.ts";
import { openWriter } from "./writer.ts";

export async function openMemory(options: OpenMemoryOptions = {}): Promise<Memory> {
  const { budget = DEFAULT_BUDGET, now = Date.now, onNotice: notice = () => {}, onProgress: progress } = options;
  checkBudget(budget);
  const url = options.url || defaultUrl(process.env.MINI_HERMES_HOME || join(homedir(), ".mini-hermes"));
  const library: Library = { ...openLibrary(url, options), listener: { notice, progress } };
  const store = factStore(library);
  // A wrong URL or a newer schema is reported now, not at the first use.
  await library.db.transaction("", async () => {});
  const writer = await openWriter(options.model).catch((error) => store.close().then(() => Promise.reject(error)));

  function bookOf(owner: Owner): Notebook {
    const scope = { userId: check.name(owner?.userId, "userId"), project: check.project(owner.project) };
    return { store, scope, budget, now, notice };
  }

  async function lookUp(id: string, guard?: { userId: string }): Promise<Fact | undefined> {
    const userId = guard ? check.name(guard.userId, "userId") : await ownerOf(library.db, check.text(id, "The id"));
    return userId ? (await store.read({ userId, among: { ids: [check.text(id, "The id")] } }))[0] : undefined;
  }

  /** Runs a search, and adds to its result whatever was reported on the way. */
  async function reporting<T>(search: (library: Library) => Promise<T[]>) {
    const warnings: string[] = [];
    const listener = { progress, notice: (text: string) => warnings.push(text) && notice(text) };
    const results = await search({ ...library, listener });
    return warnings.length ? { results, warnings } : { results };
  }

  return {
    async add(input, owner) {
      const book = bookOf(owner);
      const outcomes = await writer.write(book, check.messages(input), owner.infer ?? true);
      await embedWaiting(library, owner.userId, "facts");
      return { results: outcomes.map(toWritten) };
    },
    search: (query, owner) =>
      reporting(async (library) => {
        await expire(bookOf(owner), owner);
        await embedWaiting(library, owner.userId, "facts");
        const [text, limit] = [check.text(query, "The query"), check.limit(owner.topK)];
        const found = await searchFacts(library, text, owner.userId, owner.project, limit);
        const used = found.flatMap(({ fact, relevant }) => (relevant ? fact : []));
        if (owner.sessionId) await use(bookOf(owner), used, check.name(owner.sessionId, "sessionId"));
        return found.map(({ fact, score, signals }) => ({ ...toItem(fact), score, signals }));
      }),
    async get(id, guard) {
      const fact = await lookUp(id, guard);
      return fact ? toItem(fact) : null;
    },
    async getAll(owner) {
      await expire(bookOf(owner), owner);
      const facts = await store.read({ userId: owner.userId, project: owner.project });
      return { results: facts.filter(({ tier }) => owner.archived || tier !== "archived").map(toItem) };
    },
    async update(id, text, guard) {
      const old = await lookUp(id, guard);
      if (!old) throw new Error("No memory has that id. getAll() lists the ids.");
      const outcome = (await amend(bookOf(old), old, check.text(text, "The text"))).at(-1);
      if (!outcome?.fact) throw new Error(`The text was refused by the rule "${outcome?.rule}". Nothing changed.`);
      await embedWaiting(library, old.userId, "facts");
      return toItem(outcome.fact);
    },
    async delete(id, guard) {
      const fact = await lookUp(id, guard);
      if (fact) await forget(bookOf(fact), fact);
      return fact !== undefined;
    },
    history: async (id, guard) => (await lookUp(id, guard))?.history.map(toHistoryEntry) ?? [],

    transcripts: {
      async append(lines, owner) {
        const address = { ...bookOf(owner).scope, kind: "lines" as const };
        await appendLines(library, address, check.name(owner.sessionId, "sessionId"), check.lines(lines, now()));
        await embedWaiting(library, owner.userId, "lines", [address.project]);
      },
      search: (query, owner) =>
        reporting(async (library) => {
          const { userId } = bookOf(owner).scope;
          const projects = owner.project === undefined ? undefined : [owner.project];
          await embedWaiting(library, userId, "lines", projects);
          const shelves = await findShelves(library.db, userId, "lines", projects);
          const how = { limit: check.limit(owner.topK), now: now(), without: owner.without };
          const found = await searchLines(library, check.text(query, "The query"), shelves, how);
          return found.map(({ line: { id, sessionId, speaker, text, at }, score, signals }) => {
            return { id, sessionId, speaker, text, at: iso(at), score, signals };
          });
        }),
      delete: async (owner) =>
        deleteLines(library, bookOf(owner).scope.userId, check.name(owner.sessionId, "sessionId")),
    },

    async close() {
      await writer.close();
      await store.close();
    },
  };
}
