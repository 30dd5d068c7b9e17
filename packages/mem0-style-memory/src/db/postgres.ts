/** PostgreSQL with pgvector, for many users on many machines. `pg` is loaded only when a URL asks for it. */
import { Socket } from "node:net";
import { ConfigError, untilAborted } from "@mini-hermes/five-module/layer";
import type { Pool, PoolClient } from "pg";
import { checkVersion, schema } from "./schema.ts";
import { type Connection, DistanceTo, type Queries, type Sql, type Value } from "./sql.ts";
import { LOCKED, queueByKey, retryWhileLocked, withTimeout } from "./waiting.ts";

interface Server {
  pool: Pool;
  /** The quoted name of the schema that pgvector is installed in. It need not be on the search path. */
  vectorSchema: string;
}

const BIGINT_TYPE_ID = 20;
const CONNECT_TIMEOUT_MS = 10_000;
const CLOSE_TIMEOUT_MS = 500;

/** What to do when the database cannot be opened. The first pattern that matches the error's code and message wins. */
const ADVICE: [RegExp, string][] = [
  [/^28/, "Check the user name and the password in the URL."],
  [/^3D000/, "Create that database, or correct its name in the URL."],
  [/^53300/, "The server has no free connections. Close some, or raise max_connections."],
  [/^25006/, "Connect to a server that accepts writes."],
  [/^42501.*extension/, "Ask an administrator to run CREATE EXTENSION vector in this database."],
  [/^42501.*for schema|^3F000/, "Ask an administrator to GRANT USAGE, CREATE ON SCHEMA … to this user."],
  [/^42501/, "Ask an administrator to GRANT this user access to the memory_… tables and their sequences."],
  [/^(?:0A000|58P01)/, "Install pgvector on the server."],
];
const GENERAL_ADVICE = "Check the URL, and that it leads to a running PostgreSQL server with pgvector.";

export function connectToPostgres(url: string, name: string): Connection {
  const enqueue = queueByKey();
  const sockets = new Set<Socket>();
  const closed = new AbortController();
  let server: Promise<Server> | undefined;

  function newSocket(): Socket {
    const socket = new Socket().once("close", () => sockets.delete(socket));
    sockets.add(socket);
    return socket;
  }

  function connected(): Promise<Server> {
    server ??= connect(url, name, newSocket, closed.signal).catch((error) => {
      server = undefined;
      throw error;
    });
    return server;
  }

  return {
    open: (signal) => untilAborted(signal, connected),
    async all<Row>(query: Sql, signal: AbortSignal) {
      const { pool, vectorSchema } = await untilAborted(signal, connected);
      return withClient(pool, (client) => queriesOn(client, vectorSchema).all<Row>(query), signal);
    },
    transaction(userId, work, signal) {
      // A user's writers wait in this queue without a connection. Otherwise one busy user could fill the whole pool.
      const queued = enqueue(userId, async () => {
        const { pool, vectorSchema } = await untilAborted(signal, connected);
        return inTransaction(pool, `user:${userId}`, (client) => work(queriesOn(client, vectorSchema)), signal);
      });
      return untilAborted(signal, () => queued);
    },
    // Only the server's administrator can clear its files, logs and backups.
    eraseDeletedText: async () => true,
    async close() {
      closed.abort();
      const ended = Promise.resolve(server).then((opened) => opened?.pool.end());
      // A stalled server never confirms the end, and its open sockets would keep the process alive.
      await withTimeout(CLOSE_TIMEOUT_MS, "", undefined, (signal) => untilAborted(signal, () => ended)).catch(() => {});
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Runs `work` while it holds an advisory lock. Between attempts to get the lock, the connection goes back to the pool. */
function inTransaction<T>(pool: Pool, lock: string, work: (client: PoolClient) => Promise<T>, signal: AbortSignal) {
  async function attempt(client: PoolClient): Promise<T | typeof LOCKED> {
    // Under a stricter default isolation level, we would not see what the lock's previous holder wrote.
    await client.query("BEGIN ISOLATION LEVEL READ COMMITTED");
    const tryLock = "SELECT pg_try_advisory_xact_lock(hashtextextended($1, 0)) AS acquired";
    const { rows } = await client.query(tryLock, [`mini-hermes ${lock}`]);
    const result = rows[0].acquired ? await work(client) : LOCKED;
    await client.query("COMMIT");
    return result;
  }
  return retryWhileLocked(() => withClient(pool, attempt, signal), signal);
}

/** Borrows a connection from the pool. After an error or an abort the connection is dropped, which also rolls back. */
async function withClient<T>(pool: Pool, work: (client: PoolClient) => Promise<T>, signal: AbortSignal): Promise<T> {
  signal.throwIfAborted();
  const borrowing = pool.connect();
  const client = await untilAborted(signal, () => borrowing).catch((error) => {
    borrowing.then((late) => late.release()).catch(() => {});
    throw error;
  });
  try {
    const result = await untilAborted(signal, () => work(client));
    client.release();
    return result;
  } catch (error) {
    client.release(true);
    throw error;
  }
}

async function connect(url: string, name: string, newSocket: () => Socket, closed: AbortSignal): Promise<Server> {
  const { default: pg } = await import("pg");
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    allowExitOnIdle: true,
    stream: newSocket,
    types: { getTypeParser: (id: number) => (id === BIGINT_TYPE_ID ? Number : pg.types.getTypeParser(id)) },
  });
  // Without these listeners, a connection that the server drops would crash the process as well as fail its query.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  try {
    const vectorSchema = await withTimeout(CONNECT_TIMEOUT_MS, "the server did not answer in time", closed, (signal) =>
      inTransaction(pool, "schema", (client) => createOrCheckTables(client, name), signal),
    );
    return { pool, vectorSchema };
  } catch (error) {
    pool.end().catch(() => {});
    if (error instanceof ConfigError) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    const advice = ADVICE.find(([pattern]) => pattern.test(`${code} ${message}`))?.[1] ?? GENERAL_ADVICE;
    throw new ConfigError(`The memory database ${name} cannot be opened (${message || code}). ${advice}`);
  }
}

/** Returns the schema that pgvector is installed in. */
async function createOrCheckTables(client: PoolClient, name: string): Promise<string> {
  const findExtension = "SELECT extnamespace::regnamespace::text AS schema FROM pg_extension WHERE extname = 'vector'";
  if (!(await client.query(findExtension)).rowCount) await client.query("CREATE EXTENSION vector");
  const vectorSchema: string = (await client.query(findExtension)).rows[0].schema;

  const { rows } = await client.query("SELECT to_regclass('memory_schema') AS found");
  const types = { serial: "BIGSERIAL PRIMARY KEY", vector: `${vectorSchema}.vector`, clustered: "" };
  if (!rows[0].found) await client.query(schema(types));
  checkVersion(name, (await client.query("SELECT version FROM memory_schema")).rows[0]?.version);
  return vectorSchema;
}

function queriesOn(client: PoolClient, vectorSchema: string): Queries {
  function bind(value: Value, position: number): [string, unknown] {
    const placeholder = `$${position}`;
    if (Array.isArray(value)) return [`= ANY(${placeholder})`, value];
    if (value instanceof Map)
      return [`json_each_text(${placeholder}::json)`, JSON.stringify(Object.fromEntries(value))];
    if (value instanceof Float32Array) return [`${placeholder}::${vectorSchema}.vector`, `[${value.join(",")}]`];
    if (value instanceof DistanceTo) {
      const [vector, parameter] = bind(value.vector, position);
      return [`${vectorSchema}.cosine_distance(vector, ${vector})`, parameter];
    }
    return [placeholder, value];
  }

  return {
    async all<Row>(query: Sql) {
      const { text, parameters } = query.compile(bind);
      return (await client.query(text, parameters)).rows as Row[];
    },
  };
}
