/**
 * SQLite, through libsql. The driver is loaded only when there is a file to read or something to write.
 *
 * libsql is synchronous, so SQLite's own `busy_timeout` would freeze the whole process while another process holds a
 * lock. We leave it at zero and retry from a timer instead.
 */
import { closeSync, existsSync, mkdirSync, openSync, statfsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { ConfigError, protectFile, untilAborted } from "@mini-hermes/five-module/layer";
import type Libsql from "libsql";
import { checkVersion, schema } from "./schema.ts";
import { type Connection, DistanceTo, type Queries, type Sql, sql, type Value } from "./sql.ts";
import { LOCKED, queueByKey, retryWhileLocked } from "./waiting.ts";

interface OpenFile extends Queries {
  driver: Libsql.Database;
  inode: number | undefined;
}

export const IN_MEMORY = ":memory:";
/** After a deletion, a file up to this size is rewritten at once. A larger one is rewritten when it is closed. */
const MAX_BYTES_TO_VACUUM_AT_ONCE = 16 * 2 ** 20;
const MIN_FREE_BYTES = 2 ** 18;
const ERASE_RETRY_MS = 500;

export function connectToSqlite(path: string): Connection {
  // Closing any descriptor of a file drops all of the process's locks on it, and that can corrupt the database
  // (https://sqlite.org/howtocorrupt.html, section 2.2). So tools such as grep and read must not open this file.
  const unprotect = path === IN_MEMORY ? undefined : protectFile(path);
  const enqueue = queueByKey();
  let file: OpenFile | undefined;
  let needsVacuum = false;
  let eraseTimer: NodeJS.Timeout | undefined;

  /** There is one connection, so a read must not run in the middle of someone else's transaction. */
  function useFile<T>(work: (file: OpenFile) => Promise<T>, signal: AbortSignal): Promise<T> {
    async function attempt(): Promise<T | typeof LOCKED> {
      try {
        file ??= await openFile(path);
        return await work(file);
      } catch (error) {
        if (isLocked(error)) return LOCKED;
        throw error;
      }
    }
    return retryWhileLocked(() => enqueue("file", attempt), signal);
  }

  /** `secure_delete` overwrites a deleted row, but copies of it can remain in split pages and in the write-ahead log. */
  async function tryToErase(maxBytesToVacuum: number): Promise<boolean> {
    clearTimeout(eraseTimer);
    if (!file || path === IN_MEMORY) return true;
    try {
      if (needsVacuum && statSync(path).size <= maxBytesToVacuum) {
        file.driver.exec("VACUUM store");
        needsVacuum = false;
      }
    } catch (error) {
      if (isLocked(error)) return false;
      throw error;
    }
    return emptyWriteAheadLog(file);
  }

  async function eraseOrRetryLater(): Promise<boolean> {
    const isErased = await enqueue("file", () => tryToErase(MAX_BYTES_TO_VACUUM_AT_ONCE));
    // If a retry fails with an error, `close` tries once more.
    if (!isErased) eraseTimer = setTimeout(() => eraseOrRetryLater().catch(() => {}), ERASE_RETRY_MS).unref();
    return isErased;
  }

  return {
    open: (signal) => useFile(async () => {}, signal),
    async all<Row>(query: Sql, signal: AbortSignal) {
      // Reading must not create the file.
      if (!file && !existsSync(path)) return [];
      return useFile((opened) => opened.all<Row>(query), signal);
    },
    transaction(_userId, work, signal) {
      // Writers have a queue of their own. They keep their order, and reads can go on while they wait for the lock.
      const queued = enqueue("writers", async () => {
        // Without this, a long run of synchronous writes would hold up every timer and socket.
        await yieldToEventLoop();
        return useFile((opened) => inTransaction(opened, work), signal);
      });
      return untilAborted(signal, () => queued);
    },
    eraseDeletedText() {
      needsVacuum = true;
      return eraseOrRetryLater();
    },
    isStale: () => file !== undefined && file.inode !== inodeOf(path),
    close: () =>
      enqueue("file", async () => {
        try {
          if (file?.inode === inodeOf(path)) await tryToErase(Number.POSITIVE_INFINITY);
        } finally {
          file?.driver.exec("DETACH store");
          file?.driver.close();
          file = undefined;
          unprotect?.();
        }
      }),
  };
}

/** `BEGIN IMMEDIATE` takes the write lock first, so `work` never has to be run a second time. */
async function inTransaction<T>(file: OpenFile, work: (tx: Queries) => Promise<T>): Promise<T> {
  file.driver.exec("BEGIN IMMEDIATE");
  try {
    const result = await work(file);
    file.driver.exec("COMMIT");
    return result;
  } catch (error) {
    if (file.driver.inTransaction) file.driver.exec("ROLLBACK");
    throw error;
  }
}

/**
 * The file is attached to an empty in-memory database, under the name `store`. libsql's `close` keeps a file open until
 * every prepared statement has been garbage-collected, while `DETACH` closes it at once.
 */
async function openFile(path: string): Promise<OpenFile> {
  // The user is waiting for the first reply, and `require` loads a CommonJS package faster than `import` does.
  const Driver: typeof Libsql = createRequire(import.meta.url)("libsql");
  const driver = new Driver(IN_MEMORY);
  try {
    if (path !== IN_MEMORY && !existsSync(path)) {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      closeSync(openSync(path, "a", 0o600));
    }
    driver.exec("PRAGMA busy_timeout = 0; PRAGMA temp_store = MEMORY");
    driver.exec(`ATTACH '${path.replaceAll("'", "''")}' AS store`);
    driver.exec("PRAGMA store.synchronous = NORMAL; PRAGMA store.secure_delete = ON");
    driver.exec("PRAGMA store.cache_size = -65536; PRAGMA wal_autocheckpoint = 4000");
    const file = { driver, inode: inodeOf(path), all: queryRunner(driver) };
    await createOrCheckTables(file, path);
    // This finishes an erasure that an earlier process could not complete before it exited.
    emptyWriteAheadLog(file);
    return file;
  } catch (error) {
    if (driver.prepare("PRAGMA database_list").all([]).length > 1) driver.exec("DETACH store");
    driver.close();
    if (error instanceof ConfigError || isLocked(error)) throw error;
    const advice = adviceFor(error as NodeJS.ErrnoException, path);
    throw new ConfigError(`The memory database ${path} cannot be opened (${(error as Error).message}). ${advice}`);
  }
}

/** SQLite reports a full disk as a mere I/O error when it cannot make its log, so we look at the free space too. */
function adviceFor({ code = "" }: NodeJS.ErrnoException, path: string): string {
  const space = existsSync(dirname(path)) ? statfsSync(dirname(path)) : undefined;
  const isFull = /ENOSPC|EDQUOT|SQLITE_FULL/.test(code) || (space && space.bavail * space.bsize < MIN_FREE_BYTES);
  if (isFull) return "The disk is full. Free some space, and leave this file as it is.";
  if (/SQLITE_NOTADB|SQLITE_CORRUPT/.test(code))
    return "Restore it, or move the file away to start with an empty memory.";
  return "Check the path and its permissions.";
}

async function createOrCheckTables(file: OpenFile, path: string): Promise<void> {
  const hasTables = async (): Promise<boolean> =>
    (await file.all(sql`SELECT 1 FROM store.sqlite_master WHERE name = 'memory_schema'`)).length > 0;

  if (!(await hasTables())) {
    file.driver.exec("PRAGMA store.journal_mode = WAL");
    const types = { serial: "INTEGER PRIMARY KEY AUTOINCREMENT", vector: "BLOB", clustered: "WITHOUT ROWID" };
    const statements = schema(types).replace(/CREATE (?:TABLE|INDEX) /g, "$&store.");
    await inTransaction(file, async () => {
      // Another process may have created the tables before we got the lock.
      if (!(await hasTables())) file.driver.exec(statements);
    });
  }
  const [row] = await file.all<{ version: number }>(sql`SELECT version FROM memory_schema`);
  checkVersion(path, row?.version);
}

/** Copies the log into the file and truncates it. Returns false if another process is reading or writing. */
function emptyWriteAheadLog({ driver }: OpenFile): boolean {
  const [result] = driver.prepare("PRAGMA store.wal_checkpoint(TRUNCATE)").all([]) as { busy: number }[];
  return !result?.busy;
}

function isLocked(error: unknown): boolean {
  return /^SQLITE_BUSY/.test((error as { code?: string }).code ?? "");
}

function inodeOf(path: string): number | undefined {
  return path !== IN_MEMORY && existsSync(path) ? statSync(path).ino : undefined;
}

/** Parameters are passed as one array and are never booleans. Anything else can make libsql abort the process. */
function queryRunner(driver: Libsql.Database): Queries["all"] {
  const prepared = new Map<string, Libsql.Statement>();
  return async <Row>(query: Sql) => {
    const { text, parameters } = query.compile(bind);
    const statement = prepared.get(text) ?? driver.prepare(text);
    prepared.set(text, statement);
    if (/^\s*SELECT|RETURNING/.test(text)) return statement.all(parameters) as Row[];
    statement.run(parameters);
    return [];
  };
}

function bind(value: Value): [string, unknown] {
  if (Array.isArray(value)) return ["IN (SELECT value FROM json_each(?))", JSON.stringify(value)];
  if (value instanceof Map) return ["json_each(?)", JSON.stringify(Object.fromEntries(value))];
  if (value instanceof DistanceTo) return ["vector_distance_cos(vector, ?)", bind(value.vector)[1]];
  if (value instanceof Float32Array) return ["?", Buffer.from(value.buffer, value.byteOffset, value.byteLength)];
  return ["?", value];
}
