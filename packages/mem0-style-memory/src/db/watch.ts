/** Keeps track of one session's database operations, so that we can tell a stalled database from other slow work. */
import { setMaxListeners } from "node:events";
import type { Database } from "./database.ts";

export interface WatchedDatabase extends Database {
  /** True if an operation has made no progress for this long. */
  isStalledFor(ms: number): boolean;
  /** Makes the running operations fail. With `forGood`, later ones fail too. */
  cancel(options?: { forGood: boolean }): void;
}

export function watchDatabase(db: Database): WatchedDatabase {
  const running = new Set<{ lastProgressAt(): number }>();
  let controller = newController();

  async function watch<T>(operation: (signal: AbortSignal) => Promise<T>, lastWriteAt = () => 0): Promise<T> {
    const startedAt = performance.now();
    const entry = { lastProgressAt: () => Math.max(startedAt, lastWriteAt()) };
    running.add(entry);
    try {
      return await operation(controller.signal);
    } finally {
      running.delete(entry);
    }
  }

  return {
    ...db,
    all: (query) => watch((signal) => db.all(query, signal)),
    transaction: (userId, work) =>
      watch(
        (signal) => db.transaction(userId, work, signal),
        () => db.lastWriteAt(userId),
      ),
    isStalledFor: (ms) => [...running].some((entry) => performance.now() - entry.lastProgressAt() >= ms),
    cancel(options) {
      controller.abort(new Error(`The memory database ${db.name} stayed locked or did not answer.`));
      if (!options?.forGood) controller = newController();
    },
  };
}

/** Each running operation listens to the signal, and Node would warn about more than ten. */
function newController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}
