/** Step 7: step 6's layer on a database, with a model that reconciles facts, and transcripts of earlier sessions. */
import type { Layer, Session } from "@mini-hermes/five-module/layer";
import {
  background,
  CLOSE_WAIT_MS,
  defaultFile,
  type MemoryOptions,
  memoryLayer,
  userOf,
} from "@mini-hermes/memory-rules/parts";
import { defaultUrl } from "./db/open.ts";
import { IN_MEMORY } from "./db/sqlite.ts";
import { embedProject, recallEarlier, record, searchSaid, type Visit } from "./earlier-sessions.ts";
import { factStore } from "./fact-store.ts";
import { openLibrary, type StoreOptions } from "./library.ts";
import { moveIn } from "./move-in.ts";
import { reconcile } from "./reconcile.ts";
import { describeStore, listenerFor } from "./status.ts";
import { deleteLines } from "./transcripts.ts";

export interface Mem0MemoryOptions extends MemoryOptions, StoreOptions {}

export function mem0Memory(options: Mem0MemoryOptions = {}): Layer {
  const { now = Date.now, closeWaitMs = CLOSE_WAIT_MS } = options;
  const libraries = new Map<string, ReturnType<typeof openLibrary>>();
  const sessions = new Set<Session>();
  const later = background();

  function visit(session: Session, signal?: AbortSignal): Visit {
    const url = options.url || defaultUrl(session.home);
    const shared = libraries.get(url) ?? openLibrary(url, options);
    libraries.set(url, shared);
    const library = { ...shared, listener: listenerFor(session, signal) };
    return { library, session, userId: userOf(session, options), now: now() };
  }

  function embedLater(session: Session): void {
    const report = (error: Error): void => session.notice(`Memory could not be indexed: ${error.message}`);
    if (options.embedder) later.run(session, (signal) => embedProject(visit(session, signal)), report);
  }

  const rules = memoryLayer(options, {
    storeOf: (session) => factStore(visit(session).library),
    reconcile,
    searchMore: (query, session) => searchSaid(visit(session), query),
    afterLearning: embedLater,
  });

  return {
    ...rules,
    async open(session) {
      sessions.add(session);
      const { library, userId } = visit(session);
      // Facts that were moved into a store with no file would end with the process.
      const moved = options.url !== IN_MEMORY && (await moveIn(defaultFile(session.home), factStore(library), userId));
      if (moved) session.notice(`Moved the facts in ${defaultFile(session.home)} to ${library.db.name}.`);
      await rules.open(session);
    },
    async beforeTurn(turn) {
      await rules.beforeTurn(turn);
      await recallEarlier(visit(turn.session), turn.input);
    },
    async afterTurn(turn) {
      await record(visit(turn.session), turn);
      await rules.afterTurn(turn);
      embedLater(turn.session);
    },
    status: async (session) =>
      `${await rules.status(session)}\n${await describeStore(visit(session), options.embedder)}`,
    async sessionDeleted(id, session) {
      const { library, userId } = visit(session);
      await rules.sessionDeleted(id, session);
      await deleteLines(library, userId, id);
    },
    async close(session) {
      const deadline = Date.now() + closeWaitMs;
      await rules.close(session);
      await later.finish(session, deadline - Date.now());
      sessions.delete(session);
      if (!sessions.size) for (const { db } of libraries.values()) await db.close();
    },
  };
}
