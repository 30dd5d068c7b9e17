/**
 * Opens the database that a URL names. Nothing is loaded or contacted before the first operation.
 *
 * Each conversation has a `Database` of its own, which keeps track of that conversation's operations. They all share
 * one SQLite connection or one PostgreSQL pool for each URL, and the last one to close gives it back.
 */
import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ConfigError, realPath, resolvePath } from "@mini-hermes/five-module/layer";
import { connectToPostgres } from "./postgres.ts";
import type { Connection, Queries, Sql } from "./sql.ts";
import { connectToSqlite, IN_MEMORY } from "./sqlite.ts";
import { withTimeout } from "./waiting.ts";

export type Database = ReturnType<typeof openDatabase>;

interface SharedConnection {
  connection: Connection;
  users: number;
  writeQueues: Map<string, { length: number; lastQueryAt: number }>;
}

const sharedConnections = new Map<unknown, SharedConnection>();

/**
 * An operation fails if it is still waiting for a lock or for the server after `timeoutMs`.
 * An in-memory database is shared only with those that have the same `owner`.
 */
export function openDatabase(url: string, timeoutMs: number, owner: object = {}) {
  const { name, kind, key, connect } = locate(url, owner);
  const timeoutMessage =
    `The memory database ${name} was locked or did not answer for ${timeoutMs / 1000} seconds. ` +
    "Check what else is using it, then try again.";
  const running = new Set<{ result: Promise<unknown>; idleMs(): number }>();
  let controller = newController();
  let shared: SharedConnection | undefined;

  function run<T>(operation: (shared: SharedConnection, signal: AbortSignal) => Promise<T>, queue?: string) {
    const startedAt = performance.now();
    // A long transaction, or one at the end of a long queue, is not idle as long as its queue's queries keep finishing.
    function idleMs(): number {
      const writes = queue === undefined ? undefined : shared?.writeQueues.get(queue);
      return performance.now() - Math.max(startedAt, writes?.lastQueryAt ?? 0);
    }
    function start(signal: AbortSignal): Promise<T> {
      shared ??= acquire(key, connect);
      return operation(shared, signal);
    }
    const result = withTimeout(timeoutMs, timeoutMessage, controller.signal, start, () => idleMs() < timeoutMs / 2);
    const entry = { result, idleMs };
    const forget = (): boolean => running.delete(entry);
    running.add(entry);
    result.then(forget, forget);
    return result;
  }

  return {
    /** The path or URL without its password, so it is safe to show. */
    name,
    kind,
    /** Connects now, so that a wrong URL or a newer schema is reported at once. */
    open: () => run(({ connection }, signal) => connection.open(signal)),
    all: <Row>(query: Sql) => run(({ connection }, signal) => connection.all<Row>(query, signal)),
    transaction<T>(userId: string, work: (tx: Queries) => Promise<T>): Promise<T> {
      // In SQLite all writers wait in one queue. In PostgreSQL each user has a queue.
      const queue = kind === "sqlite" ? "" : userId;
      return run((shared, signal) => trackWrites(shared, queue, userId, work, signal), queue);
    },
    eraseDeletedText: () => run(({ connection }) => connection.eraseDeletedText()),
    /** True if an operation has made no progress for this long. */
    isStalledFor: (ms: number) => [...running].some(({ idleMs }) => idleMs() >= ms),
    /** Makes the running operations fail. With `forGood`, later ones fail too. */
    cancel({ forGood = false } = {}): void {
      controller.abort(new Error(`The memory database ${name} stayed locked or did not answer.`));
      if (!forGood) controller = newController();
    },
    /** Waits for running operations and gives the connection back. A later operation connects again. */
    async close(): Promise<void> {
      while (running.size) await Promise.allSettled([...running].map(({ result }) => result));
      const closing = shared;
      shared = undefined;
      if (closing) await release(key, closing);
    },
  };
}

export function defaultUrl(home: string): string {
  return join(home, "memory", "memory.db");
}

/** Databases with the same `key` share a connection. */
function locate(url: string, owner: object) {
  if (/^postgres(ql)?:\/\//i.test(url)) {
    const name = url.replace(/\/\/.*@/, "//").replace(/\?.*/, "");
    return { name, kind: "postgres" as const, key: url, connect: () => connectToPostgres(url, name) };
  }
  if (url === IN_MEMORY) return { name: url, kind: "sqlite" as const, key: owner, connect: () => connectToSqlite(url) };

  const scheme = url.match(/^([a-z][\w+-]+):\/\//i)?.[1];
  if (scheme && scheme !== "file") {
    throw new ConfigError(
      `Memory cannot be kept at a ${scheme}:// URL. Give the path of a file, or a postgres:// URL.`,
    );
  }
  const file = scheme ? fileURLToPath(url) : resolvePath(process.cwd(), url.replace(/^file:/, ""));
  return { name: file, kind: "sqlite" as const, key: realPath(file), connect: () => connectToSqlite(file) };
}

/** Runs a transaction, and records in `writeQueues` when each of its queries finishes. */
async function trackWrites<T>(
  { connection, writeQueues }: SharedConnection,
  queueName: string,
  userId: string,
  work: (tx: Queries) => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  const queue = writeQueues.get(queueName) ?? { length: 0, lastQueryAt: -Infinity };
  const tracked = (tx: Queries): Queries => ({
    async all<Row>(query: Sql) {
      const rows = await tx.all<Row>(query);
      queue.lastQueryAt = performance.now();
      return rows;
    },
  });

  writeQueues.set(queueName, queue);
  queue.length++;
  try {
    return await connection.transaction(userId, (tx) => work(tracked(tx)), signal);
  } finally {
    queue.length--;
    if (!queue.length) writeQueues.delete(queueName);
  }
}

function acquire(key: unknown, connect: () => Connection): SharedConnection {
  let shared = sharedConnections.get(key);
  if (!shared || shared.connection.isStale?.()) shared = { connection: connect(), users: 0, writeQueues: new Map() };
  sharedConnections.set(key, shared);
  shared.users++;
  return shared;
}

async function release(key: unknown, shared: SharedConnection): Promise<void> {
  shared.users--;
  if (shared.users > 0) return;
  if (sharedConnections.get(key) === shared) sharedConnections.delete(key);
  await shared.connection.close();
}

/** Each running operation listens to the signal, and Node would warn about more than ten. */
function newController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}
