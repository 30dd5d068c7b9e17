/**
 * Step 7's layer is step 6's layer with three additions:
 *
 * - Facts are kept in a database and found by hybrid search (bm25.ts, cosine.ts, hybrid-search.ts).
 * - A model reconciles new facts with known ones (reconcile.ts).
 * - Every turn is stored as a transcript, and relevant lines come back in later sessions (sessions/recall.ts).
 */
import type { Layer, Session } from "@mini-hermes/five-module/layer";
import { background, CLOSE_WAIT_MS, defaultFile, memoryLayer } from "@mini-hermes/memory-rules/parts";
import { withReconciliation } from "./reconcile.ts";
import { embedNewEntries } from "./search/embed-entries.ts";
import { recallEarlierSessions, searchConversations } from "./sessions/recall.ts";
import { recordTurn } from "./sessions/record.ts";
import { describeStore, type Mem0MemoryOptions, sessionMemories } from "./sessions/session-memory.ts";
import { continueIfDatabaseStalls } from "./sessions/stalls.ts";
import { factStore } from "./store/facts.ts";
import { markLinesUndone } from "./store/hide-lines.ts";
import { moveFactsFromFile } from "./store/import-facts.ts";
import { deleteLines } from "./store/transcripts.ts";

export function mem0Memory(options: Mem0MemoryOptions = {}): Layer {
  // `memories.of(session)` gives the search index and the user that a session works with.
  const memories = sessionMemories(options);
  const indexing = background();

  /** Embedding is slow, so it runs after the answer. Until it is done, keyword search finds the new text. */
  function embedInBackground(session: Session): void {
    if (!options.embedder) return;
    const onError = (error: Error) => session.notice(`Memory could not be indexed: ${error.message}`);
    for (const kind of ["facts", "lines"] as const) {
      indexing.run(session, (signal) => embedNewEntries(memories.of(session), kind, signal), onError);
    }
  }

  const stepSix = memoryLayer(options, (session) => {
    const memory = memories.of(session);
    const facts = factStore(memory.index, () => embedInBackground(session));
    return {
      ...withReconciliation(facts, memory.now),
      searchConversations: (query) => searchConversations(memory, query),
    };
  });

  const layer = {
    ...stepSix,
    async open(session) {
      await moveFactsFromFile(defaultFile(session.home), memories.of(session));
      await stepSix.open(session);
    },
    // #region layer
    async beforeTurn(turn) {
      await stepSix.beforeTurn(turn);
      await recallEarlierSessions(memories.of(turn.session), turn.input);
    },
    async afterTurn(turn) {
      await recordTurn(memories.of(turn.session), turn);
      await stepSix.afterTurn(turn);
      embedInBackground(turn.session);
    },
    // #endregion layer
    // After /undo, "Done, binary literals now parse" is no longer true, so it must not be recalled as if it were.
    afterUndo: (work, session) => markLinesUndone(memories.of(session), work),
    async sessionDeleted(id, session) {
      await stepSix.sessionDeleted(id, session);
      await deleteLines(memories.of(session), id);
    },
    async status(session) {
      return `${await stepSix.status(session)}\n${await describeStore(memories.of(session), options.embedder)}`;
    },
    async close(session) {
      // Learning can still add facts to embed, so we wait for it first. The two share one time limit.
      const deadline = Date.now() + (options.closeWaitMs ?? CLOSE_WAIT_MS);
      await stepSix.close(session);
      if (!(await indexing.wait(session, deadline - Date.now()))) await indexing.stop(session);
    },
  } satisfies Layer;

  // Another process may lock the database. The turn then waits two seconds and goes on without memory.
  return continueIfDatabaseStalls(layer, memories);
}
