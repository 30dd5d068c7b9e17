/** Everything that outlives a request. It is in files on one machine, or in PostgreSQL for several. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type PostgresSessions, postgresSessions } from "@mini-hermes/adapters/postgres-sessions";
import { type SessionStore, sessionStore } from "@mini-hermes/five-module";
import pg from "pg";

export interface Storage {
  folder: string;
  sessions: SessionStore | PostgresSessions;
  memoryUrl: string;
  /** The shop's own values, which are its refunds and the secret that signs cookies. */
  get(key: string): Promise<string | undefined>;
  /** Returns false, and changes nothing, if the key already has a value. */
  addIfAbsent(key: string, value: string): Promise<boolean>;
}

export function inFiles(folder: string): Storage {
  mkdirSync(join(folder, "shop"), { recursive: true, mode: 0o700 });
  const fileOf = (key: string): string => join(folder, "shop", key);
  return {
    folder,
    sessions: sessionStore(join(folder, "sessions")),
    memoryUrl: join(folder, "memory.db"),
    get: async (key) => (existsSync(fileOf(key)) ? readFileSync(fileOf(key), "utf8") : undefined),
    async addIfAbsent(key, value) {
      if (existsSync(fileOf(key))) return false;
      writeFileSync(fileOf(key), value, { flag: "wx", mode: 0o600, flush: true });
      return true;
    },
  };
}

export async function inPostgres(url: string, folder: string): Promise<Storage> {
  const timeouts = { connectionTimeoutMillis: 10_000, query_timeout: 10_000 };
  const pool = new pg.Pool({ connectionString: url, max: 10, allowExitOnIdle: true, ...timeouts });
  // Without a listener, an idle connection that the database drops would end the process.
  pool.on("error", (error) => console.error(`PostgreSQL: ${error.message}`));
  await pool.query(`SELECT pg_advisory_xact_lock(hashtext('shop_values'));
    CREATE TABLE IF NOT EXISTS shop_values (key text PRIMARY KEY, value text NOT NULL)`);
  return {
    folder,
    sessions: postgresSessions(pool),
    memoryUrl: url,
    get: async (key) => (await pool.query("SELECT value FROM shop_values WHERE key = $1", [key])).rows[0]?.value,
    addIfAbsent: async (key, value) =>
      (await pool.query("INSERT INTO shop_values VALUES ($1, $2) ON CONFLICT DO NOTHING", [key, value])).rowCount === 1,
  };
}
