/**
 * Opens the database that a URL names. Nothing is loaded or contacted before the first operation.
 *
 * A server may create one memory layer for each conversation. They all share one SQLite connection or one PostgreSQL
 * pool for each URL, and the last one to close gives it back.
 */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ConfigError, realPath, resolvePath } from "@mini-hermes/five-module/layer";
import { connectToPostgres } from "./postgres.ts";
import type { Connection, Operations, Queries, Sql } from "./sql.ts";
import { connectToSqlite, IN_MEMORY } from "./sqlite.ts";
import { withTimeout } from "./waiting.ts";

export interface Database extends Operations {
  /** The path or URL without its password, so it is safe to show. */
  name: string;
  kind: "sqlite" | "postgres";
  /** When a query last finished in a transaction of this user, or in one that this user waits for. */
  lastWriteAt(userId: string): number;
  /** Connects now, so that a wrong URL or a newer schema is reported at once. */
  open(): Promise<void>;
  /** Waits for running operations and gives the connection back. A later operation connects again. */
  close(): Promise<void>;
}

interface Location extends Pick<Database, "name" | "kind"> {
  /** Databases with the same key share a connection. */
  key: unknown;
  connect(): Connection;
}

interface SharedConnection {
  connection: Connection;
  users: number;
  writeQueues: Map<string, { length: number; lastQueryAt: number }>;
}

const sharedConnections = new Map<unknown, SharedConnection>();

/** An operation fails if it is still waiting for a lock or for the server after `timeoutMs`. */
export function openDatabase(url: string, timeoutMs: number): Database {
  const { name, kind, key, connect } = locate(url);
  const timeoutMessage =
    `The memory database ${name} was locked or did not answer for ${timeoutMs / 1000} seconds. ` +
    "Check what else is using it, then try again.";
  const running = new Set<Promise<unknown>>();
  let shared: SharedConnection | undefined;

  // In SQLite all writers wait in one queue. In PostgreSQL each user has a queue.
  const queueOf = (userId: string): string => (kind === "sqlite" ? "" : userId);
  const lastWriteAt = (userId: string): number => shared?.writeQueues.get(queueOf(userId))?.lastQueryAt ?? -Infinity;

  function run<T>(
    operation: (shared: SharedConnection, signal: AbortSignal) => Promise<T>,
    parent?: AbortSignal,
    isMakingProgress?: () => boolean,
  ): Promise<T> {
    const start = (signal: AbortSignal): Promise<T> => {
      shared ??= acquire(key, connect);
      return operation(shared, signal);
    };
    const result = withTimeout(timeoutMs, timeoutMessage, parent, start, isMakingProgress);
    const forget = (): boolean => running.delete(result);
    running.add(result);
    result.then(forget, forget);
    return result;
  }

  return {
    name,
    kind,
    lastWriteAt,
    open: () => run(({ connection }, signal) => connection.open(signal)),
    all: (query, parent) => run(({ connection }, signal) => connection.all(query, signal), parent),
    transaction(userId, work, parent) {
      // A long transaction, or one at the end of a long queue, is not stalled as long as queries keep finishing.
      const isMakingProgress = (): boolean => performance.now() - lastWriteAt(userId) < timeoutMs / 2;
      return run(
        (shared, signal) => trackWrites(shared, queueOf(userId), userId, work, signal),
        parent,
        isMakingProgress,
      );
    },
    eraseDeletedText: () => run(({ connection }) => connection.eraseDeletedText()),
    async close() {
      while (running.size) await Promise.allSettled(running);
      const closing = shared;
      shared = undefined;
      if (closing) await release(key, closing);
    },
  };
}

export function defaultUrl(home: string): string {
  return join(home, "memory", "memory.db");
}

function locate(url: string): Location {
  if (/^postgres(ql)?:\/\//i.test(url)) {
    const name = url.replace(/\/\/.*@/, "//").replace(/\?.*/, "");
    return { name, kind: "postgres", key: url, connect: () => connectToPostgres(url, name) };
  }
  // Each in-memory database is private, so it gets a key that equals no other.
  if (url === IN_MEMORY) return { name: url, kind: "sqlite", key: Symbol(), connect: () => connectToSqlite(url) };

  const scheme = url.match(/^([a-z][\w+-]+):\/\//i)?.[1];
  if (scheme && scheme !== "file") {
    throw new ConfigError(
      `Memory cannot be kept at a ${scheme}:// URL. Give the path of a file, or a postgres:// URL.`,
    );
  }
  const file = scheme ? fileURLToPath(url) : resolvePath(process.cwd(), url.replace(/^file:/, ""));
  return { name: file, kind: "sqlite", key: realPath(file), connect: () => connectToSqlite(file) };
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
