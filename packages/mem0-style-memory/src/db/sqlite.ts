/** SQLite through libsql, which is loaded only when there is a file to read or something to write. */
import { closeSync, existsSync, mkdirSync, openSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { ConfigError } from "@mini-hermes/five-module/layer";
import type Libsql from "libsql";
import { checkVersion, schema } from "./schema.ts";
import { type Database, type Queries, type Sql, sql, type Value } from "./sql.ts";

interface Connection extends Queries {
  raw: Libsql.Database;
}

export const IN_MEMORY = ":memory:";
const WAIT_MS = 30_000;
/** Rewriting a file of this size takes a moment. A larger one is rewritten once, when it is closed. */
const QUICK_TO_REWRITE = 16 * 2 ** 20;

/** libsql blocks the thread while it waits for a lock, so connections in one process must never overlap. */
let queue: Promise<unknown> = Promise.resolve();
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

export function sqlite(file: string): Database {
  let connection: Connection | undefined;
  let holdsRemnants = false;
  const connected = async (): Promise<Connection> => (connection ??= await connect(file));

  /** `secure_delete` zeroes a row, but not the copies that page splits and the write-ahead log have left. */
  function rewrite({ raw }: Connection): void {
    raw.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    holdsRemnants = false;
  }

  return {
    name: file,
    distance: sql`vector_distance_cos`,
    needsShortlist: true,
    all: (query) => inTurn(async () => (connection || existsSync(file) ? (await connected()).all(query) : [])),
    transaction: (_, work) =>
      inTurn(async () => {
        // libsql never really waits, so a run of writes would otherwise hold up every timer and socket.
        await nextTurn();
        return atomically(await connected(), work);
      }),
    scrub: () =>
      inTurn(async () => {
        if (!connection || file === IN_MEMORY) return;
        holdsRemnants = true;
        if (statSync(file).size <= QUICK_TO_REWRITE) rewrite(connection);
      }),
    close: () =>
      inTurn(async () => {
        if (!connection) return;
        if (holdsRemnants) rewrite(connection);
        // Prepared statements keep the file open until they are collected, so the log is folded in by hand.
        connection.raw.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
        connection.raw.close();
        connection = undefined;
      }),
  };
}

async function atomically<T>(connection: Connection, work: (tx: Queries) => Promise<T>): Promise<T> {
  connection.raw.exec("BEGIN IMMEDIATE");
  try {
    const result = await work(connection);
    connection.raw.exec("COMMIT");
    return result;
  } catch (error) {
    if (connection.raw.inTransaction) connection.raw.exec("ROLLBACK");
    throw error;
  }
}

async function connect(file: string): Promise<Connection> {
  // This is on the way to the first reply, and importing a CommonJS package takes longer than requiring it.
  const Driver: typeof Libsql = createRequire(import.meta.url)("libsql");
  let raw: Libsql.Database | undefined;
  try {
    if (file !== IN_MEMORY && !existsSync(file)) {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      closeSync(openSync(file, "a", 0o600));
    }
    raw = new Driver(file);
    raw.exec(`PRAGMA busy_timeout = ${WAIT_MS}; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON`);
    raw.exec("PRAGMA cache_size = -65536; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 4000");
    const connection = { raw, all: statementRunner(raw) };
    await prepareFile(connection, file);
    return connection;
  } catch (error) {
    raw?.close();
    if (error instanceof ConfigError) throw error;
    const next = "Check the path and its permissions, or move the file away to start anew.";
    throw new ConfigError(`The memory database ${file} cannot be opened (${(error as Error).message}). ${next}`);
  }
}

async function prepareFile(connection: Connection, file: string): Promise<void> {
  const isNew = async (): Promise<boolean> =>
    !(await connection.all(sql`SELECT 1 FROM sqlite_master WHERE name = 'memory_schema'`)).length;
  if (await isNew()) {
    await switchToLog(connection.raw);
    const types = { serial: "INTEGER PRIMARY KEY AUTOINCREMENT", vector: "BLOB", clustered: "WITHOUT ROWID" };
    await atomically(connection, async () => (await isNew()) && connection.raw.exec(schema(types)));
  }
  const [row] = await connection.all<{ version: number }>(sql`SELECT version FROM memory_schema`);
  checkVersion(file, row?.version);
}

/** This one statement ignores `busy_timeout` when two processes create the file at once. */
async function switchToLog(raw: Libsql.Database): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      raw.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (attempt === 100 || !/locked/.test((error as Error).message)) throw error;
      await sleep(20);
    }
  }
}

/** Parameters go in one array and are never booleans, since anything else can abort the process. */
function statementRunner(raw: Libsql.Database): Queries["all"] {
  const prepared = new Map<string, Libsql.Statement>();
  return async <Row>(query: Sql) => {
    const parameters: unknown[] = [];
    const text = query.text((value) => {
      const [placeholder, parameter] = bind(value);
      parameters.push(parameter);
      return placeholder;
    });
    const statement = prepared.get(text) ?? raw.prepare(text);
    prepared.set(text, statement);
    if (/^\s*SELECT|RETURNING/.test(text)) return statement.all(parameters) as Row[];
    statement.run(parameters);
    return [];
  };
}

function bind(value: Value): [string, unknown] {
  if (Array.isArray(value)) return ["IN (SELECT value FROM json_each(?))", JSON.stringify(value)];
  if (value instanceof Map) return ["json_each(?)", JSON.stringify(Object.fromEntries(value))];
  if (value instanceof Float32Array) return ["?", Buffer.from(value.buffer, value.byteOffset, value.byteLength)];
  return ["?", value];
}
