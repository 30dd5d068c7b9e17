/** PostgreSQL with pgvector, for many users on many machines. `pg` is loaded only when a URL asks for it. */
import { ConfigError } from "@mini-hermes/five-module/layer";
import type { Pool, PoolClient } from "pg";
import { checkVersion, schema } from "./schema.ts";
import { type Database, type Queries, type Sql, sql, type Value } from "./sql.ts";

const BIGINT = 20;

export function postgres(url: string): Database {
  const name = url.replace(/\/\/.*@/, "//").replace(/\?.*/, "");
  const running = new Set<Promise<unknown>>();
  let pool: Promise<Pool> | undefined;

  function use<T>(work: (pool: Pool) => Promise<T>): Promise<T> {
    pool ??= connect(url, name).catch((error) => {
      pool = undefined;
      throw error;
    });
    const result = pool.then(work).finally(() => running.delete(result));
    running.add(result);
    return result;
  }

  return {
    name,
    distance: sql`cosine_distance`,
    needsShortlist: false,
    all: (query) => use((pool) => queries(pool).all(query)),
    transaction: (userId, work) => use((pool) => locked(pool, `user:${userId}`, (client) => work(queries(client)))),
    // The server's files, logs and backups are its administrator's to clear.
    scrub: async () => {},
    async close() {
      const closing = pool;
      pool = undefined;
      await Promise.allSettled(running);
      await (await closing?.catch(() => undefined))?.end();
    },
  };
}

async function locked<T>(pool: Pool, lock: string, work: (client: PoolClient) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    await client.query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", [`mini-hermes ${lock}`]);
    const result = await work(client);
    await client.query("COMMIT");
    client.release();
    return result;
  } catch (error) {
    // Dropping the connection rolls back, even when the connection is what failed.
    client.release(true);
    throw error;
  }
}

async function connect(url: string, name: string): Promise<Pool> {
  const { default: pg } = await import("pg");
  const getTypeParser = (id: number) => (id === BIGINT ? Number : pg.types.getTypeParser(id));
  const limits = { connectionTimeoutMillis: 10_000, query_timeout: 60_000, allowExitOnIdle: true };
  const pool = new pg.Pool({ connectionString: url, types: { getTypeParser }, ...limits });
  // A connection that the server drops must fail its query, not the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  try {
    await locked(pool, "schema", async (client) => {
      const { rows } = await client.query("SELECT to_regclass('memory_schema') AS found");
      const types = { serial: "BIGSERIAL PRIMARY KEY", vector: "vector", clustered: "" };
      if (!rows[0].found) await client.query(`CREATE EXTENSION IF NOT EXISTS vector; ${schema(types)}`);
      checkVersion(name, (await client.query("SELECT version FROM memory_schema")).rows[0]?.version);
    });
    return pool;
  } catch (error) {
    await pool.end();
    if (error instanceof ConfigError) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    const next = "Check the URL, that the server runs, and that it has pgvector (CREATE EXTENSION vector).";
    throw new ConfigError(`The memory database ${name} cannot be opened (${message || code}). ${next}`);
  }
}

function queries(client: Pool | PoolClient): Queries {
  return {
    async all<Row>(query: Sql) {
      const parameters: unknown[] = [];
      const text = query.text((value) => {
        const [placeholder, parameter] = bind(value, `$${parameters.length + 1}`);
        parameters.push(parameter);
        return placeholder;
      });
      return (await client.query(text, parameters)).rows as Row[];
    },
  };
}

function bind(value: Value, name: string): [string, unknown] {
  if (Array.isArray(value)) return [`= ANY(${name})`, value];
  if (value instanceof Map) return [`json_each_text(${name}::json)`, JSON.stringify(Object.fromEntries(value))];
  if (value instanceof Float32Array) return [`${name}::vector`, `[${value.join(",")}]`];
  return [name, value];
}
