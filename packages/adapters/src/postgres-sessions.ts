/**
 * Sessions in PostgreSQL, so that any of several servers can continue a conversation.
 *
 * A session has one writer at a time. The writer holds a lease: a random token and an expiry time, in the session's
 * row. It renews the lease while it runs, so the lease of a server that dies or stalls soon expires. Each write checks
 * the token in the same statement, so a server that wakes up after it was replaced writes nothing. No transaction
 * spans two statements, so a stalled server holds no row lock, and an open session needs no connection of its own.
 */
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { AgentError, ConfigError, type Message, type SessionInfo } from "@mini-hermes/five-module";
import * as rules from "@mini-hermes/five-module/sessions";
import type { Pool, QueryResultRow } from "pg";

/** The methods do what those of `sessionStore()` do, but they return promises. */
export interface PostgresSessions extends rules.SessionBackend {
  list(filter?: rules.ListFilter): Promise<SessionInfo[]>;
  messages(id: string): Promise<Message[]>;
  rename(id: string, title: string): Promise<void>;
  assign(id: string, userId: string): Promise<void>;
}

type Query = <Row extends QueryResultRow>(text: string, values: unknown[]) => Promise<Row[]>;
type Lease = { id: string; token: string; ms: number; title: string; folder: string };
/** Each compression starts a new part. */
type RecordRow = { part: number; position: number; record: string };

// `title` is empty until the first message. `record` is text, because jsonb refuses a NUL and reorders keys.
const TABLES = `
  SELECT pg_advisory_xact_lock(hashtext('mini-hermes sessions'));
  CREATE TABLE IF NOT EXISTS agent_sessions (
    id text PRIMARY KEY, version integer NOT NULL, user_id text, project text, parent text, reason text,
    title text NOT NULL DEFAULT '', folder text NOT NULL DEFAULT 'mini-hermes-' || gen_random_uuid(),
    created_at timestamptz NOT NULL DEFAULT now(), updated_at timestamptz NOT NULL DEFAULT now(),
    lease_token text, lease_until timestamptz NOT NULL);
  CREATE INDEX IF NOT EXISTS agent_sessions_by_user ON agent_sessions (user_id);
  CREATE INDEX IF NOT EXISTS agent_sessions_by_parent ON agent_sessions (parent);
  CREATE TABLE IF NOT EXISTS agent_session_records (
    session_id text REFERENCES agent_sessions ON DELETE CASCADE, part integer, position integer, record text NOT NULL,
    PRIMARY KEY (session_id, part, position));
  CREATE TABLE IF NOT EXISTS agent_session_files (
    session_id text REFERENCES agent_sessions ON DELETE CASCADE, path text, content bytea NOT NULL,
    PRIMARY KEY (session_id, path));`;

/** Selects session $1 and its child agents' sessions, if the lease on $1 has the token $2. */
const WITH_CHILD_AGENTS = `id IN (WITH RECURSIVE family AS (
    SELECT id FROM agent_sessions WHERE id = $1 AND lease_token = $2
    UNION SELECT s.id FROM agent_sessions s JOIN family ON s.parent = family.id AND s.reason = 'delegation'
  ) SELECT id FROM family)`;

const LIST = `
  SELECT * FROM agent_sessions WHERE title <> '' AND reason IS DISTINCT FROM 'delegation'
  AND (user_id = $1 OR $1 IS NULL AND user_id IS NULL) AND (project = $2 OR $2 IS NULL) ORDER BY updated_at DESC`;

/** Part $2 of session $1. If $2 is null, the latest part. */
const READ = `
  SELECT part, position, record FROM agent_session_records WHERE session_id = $1
  AND part = coalesce($2, (SELECT max(part) FROM agent_session_records WHERE session_id = $1)) ORDER BY position`;

/** You own the pool, and you end it. `leaseMs` is how long a dead server keeps its sessions locked. */
export function postgresSessions(pool: Pool, { leaseMs = 10_000 }: { leaseMs?: number } = {}): PostgresSessions {
  if (typeof pool?.query !== "function") throw new ConfigError("Give postgresSessions a pool: new pg.Pool({ … }).");
  if (!(leaseMs >= 100 && leaseMs <= 3_600_000)) throw new ConfigError(`leaseMs is ${leaseMs}. Give 100 to 3600000.`);
  const query = queriesOn(pool);

  async function existing(wanted: string): Promise<{ id: string; owner?: string }> {
    const id = rules.sessionOf(wanted);
    const [row] = await query("SELECT user_id, version FROM agent_sessions WHERE id = $1 AND title <> ''", [id]);
    if (!row) throw rules.noSuchSession(id);
    rules.checkVersion(`Session ${id}`, row.version);
    return { id, owner: row.user_id ?? undefined };
  }

  return {
    async open(id, options) {
      return openWriter(query, await takeLease(query, rules.sessionOf(id), leaseMs, options), options);
    },
    async remove(wanted, userId) {
      const { id, token } = await takeLease(query, (await existing(wanted)).id, leaseMs, { userId });
      await query(`DELETE FROM agent_sessions WHERE ${WITH_CHILD_AGENTS}`, [id, token]);
    },
    async list(filter) {
      const { userId, project } = rules.readFilter(filter);
      return (await query(LIST, [userId, project])).map(({ id, project, title, parent, reason, ...row }) => {
        const times = { createdAt: new Date(row.created_at).toJSON(), updatedAt: new Date(row.updated_at).toJSON() };
        return { id, project, userId, title, ...times, parent: parent ?? undefined, reason: reason ?? undefined };
      });
    },
    async messages(id) {
      const rows = await query<RecordRow>(READ, [(await existing(id)).id, id.split("~")[1]]);
      if (!rows.length) throw rules.noSuchSession(id);
      return rules.replay(rules.repairRecords(rows.map(({ record }) => JSON.parse(record)))).messages;
    },
    async rename(wanted, title) {
      const { id } = await existing(wanted);
      await query("UPDATE agent_sessions SET title = $2 WHERE id = $1", [id, rules.asTitle(title)]);
    },
    async assign(wanted, userId) {
      rules.checkUserId(userId);
      const { id, owner } = await existing(wanted);
      rules.checkOwner(id, owner ?? userId, userId);
      const { token } = await takeLease(query, id, leaseMs, { userId: owner });
      const update = `UPDATE agent_sessions SET user_id = $3, lease_token = NULL WHERE ${WITH_CHILD_AGENTS}`;
      await query(update, [id, token, userId]);
    },
  };
}

// #region lease
/** Creates the session's row, or takes it if it is this user's and is free. Only the database's clock is used. */
async function takeLease(query: Query, id: string, ms: number, origin: Partial<rules.WriterOptions>): Promise<Lease> {
  const token = randomUUID();
  const [taken] = await query<{ title: string; folder: string }>(
    `INSERT INTO agent_sessions AS s (id, lease_token, lease_until, version, user_id, project, parent, reason)
     VALUES ($1, $2, now() + $3 * interval '1 ms', $4, $5, $6, $7, $8)
     ON CONFLICT (id) DO UPDATE SET lease_token = $2, lease_until = excluded.lease_until
     WHERE (s.lease_token IS NULL OR s.lease_until < now()) AND s.user_id IS NOT DISTINCT FROM $5 AND s.version <= $4
     RETURNING title, folder`,
    [id, token, ms, rules.VERSION, origin.userId, origin.project, origin.parent, origin.reason],
  );
  if (taken) return { id, token, ms, ...taken };

  const [row] = await query("SELECT user_id, version FROM agent_sessions WHERE id = $1", [id]);
  if (row) rules.checkOwner(id, row.user_id ?? undefined, origin.userId);
  if (row) rules.checkVersion(`Session ${id}`, row.version);
  throw new rules.SessionInUse(id, `Another agent has it open, or its server stopped less than ${ms / 1000} s ago.`);
}
// #endregion lease

/**
 * Renews the lease, and stores records and files, all or nothing. If the token has changed, `held` is empty and nothing
 * is written. A record has a fixed position, so a write whose reply was lost can safely be sent again.
 */
const WRITE = `
  WITH held AS (
    UPDATE agent_sessions SET lease_until = now() + $3 * interval '1 ms', title = coalesce(nullif(title, ''), $4),
      updated_at = CASE WHEN json_array_length($5) = 0 THEN updated_at ELSE now() END
    WHERE id = $1 AND lease_token = $2 RETURNING id
  ), records AS (
    INSERT INTO agent_session_records
    SELECT id, r.* FROM held, json_to_recordset($5) AS r (part integer, position integer, record text)
    ON CONFLICT DO NOTHING
  ), changed_files AS (
    INSERT INTO agent_session_files SELECT id, f.* FROM held, unnest($6::text[], $7::bytea[]) AS f (path, content)
    ON CONFLICT (session_id, path) DO UPDATE SET content = excluded.content
  ), removed_files AS (
    DELETE FROM agent_session_files USING held WHERE session_id = id AND path = ANY($8)
  ) SELECT id FROM held`;

/** `append` cannot wait, so records are written in the background. The agent waits for `save` before a turn returns. */
async function openWriter(query: Query, lease: Lease, options: rules.WriterOptions): Promise<rules.RecordWriter> {
  const { id, token } = lease;
  const copy = workingCopy(lease.folder);
  const unsaved: RecordRow[] = [];
  let { title } = lease;
  let part = 0;
  let position = 0;
  let lastWrite: Promise<unknown> = Promise.resolve();
  let isClosed = false;

  async function write(alwaysRenew: boolean): Promise<void> {
    // A session is not stored until it has a message, so before that we only renew the lease.
    const records = title ? [...unsaved] : [];
    const files = copy.changes(Boolean(title));
    if (!alwaysRenew && records.length + files.paths.length + files.removed.length === 0) return;

    const values = [id, token, lease.ms, title, JSON.stringify(records), files.paths, files.contents, files.removed];
    if ((await query(WRITE, values)).length === 0) {
      const why = "This agent no longer holds its lease. Another server may have taken the session over.";
      throw new AgentError("storage", `Session ${id} is not saved.`, why, "Close this agent, and create a new one.");
    }
    unsaved.splice(0, records.length);
    files.markAsSaved();
  }

  /** Writes go one at a time. If one fails, the next one sends its records again. */
  function enqueue(alwaysRenew = false): Promise<void> {
    const done = lastWrite.then(() => write(alwaysRenew));
    lastWrite = done.catch(() => {});
    return done;
  }

  function add(records: rules.LogRecord[]): rules.LogRecord[] {
    title ||= rules.titleOf(records);
    for (const each of records) unsaved.push({ part, position: position++, record: copy.toStored(each) });
    if (!isClosed) void enqueue();
    return records;
  }

  async function load(): Promise<rules.LogRecord[]> {
    if (!title) return add(rules.firstRecords(options.copyOf, copy.path));
    const rows = await query<RecordRow>(READ, [id, null]);
    copy.fill(await query("SELECT path, content FROM agent_session_files WHERE session_id = $1", [id]));
    part = rows[0]?.part ?? 0;
    position = (rows.at(-1)?.position ?? -1) + 1;
    return rules.repairRecords(rows.map(({ record }) => copy.fromStored(record)));
  }

  async function release(): Promise<void> {
    copy.cleanUp();
    const change = title ? "UPDATE agent_sessions SET lease_token = NULL" : "DELETE FROM agent_sessions";
    // If this fails, the lease expires by itself.
    await query(`${change} WHERE id = $1 AND lease_token = $2`, [id, token]).catch(() => {});
  }

  const writer: rules.RecordWriter = {
    id,
    records: await load().catch((error) => release().then(() => Promise.reject(error))),
    folder: copy,
    append: (record) => void writer.records.push(...add([record])),
    continueWith(messages) {
      part++;
      writer.records = add(rules.continuation(writer.records, messages));
    },
    save: async () => (isClosed ? undefined : enqueue()),
    flush: () => enqueue(true),
    async close() {
      isClosed = true;
      clearInterval(renewal);
      await enqueue().catch((error) => options.notice(`The end of session ${id} was not saved. ${error.message}`));
      await release();
    },
  };
  const renewal = setInterval(() => void enqueue(true), lease.ms / 3).unref();
  return writer;
}

/**
 * Tools need plans and oversized results as real files, so an open session has a temporary copy of its folder. Stored
 * records have `name` in place of the copy's path, which may be different on the next server.
 */
function workingCopy(name: string) {
  let root: string | undefined;
  let saved = new Map<string, string>();
  const path = (): string => (root ??= createFolder(name));

  return {
    path,
    pathIfUsed: () => root,
    toStored: (record: rules.LogRecord) => rules.moveFolder(JSON.stringify(record), root ?? name, name),
    fromStored: (json: string) => JSON.parse(json.includes(name) ? rules.moveFolder(json, name, path()) : json),
    fill(files: { path: string; content: Buffer }[]) {
      for (const file of files) {
        fs.mkdirSync(dirname(join(path(), file.path)), { recursive: true });
        fs.writeFileSync(join(path(), file.path), file.content);
      }
      if (root) saved = new Map(fileVersions(root));
    },
    changes(isWanted: boolean) {
      // If something has removed the whole copy, the database keeps its files.
      const now = isWanted && root && fs.existsSync(root) ? new Map(fileVersions(root)) : saved;
      const paths = [...now.keys()].filter((file) => now.get(file) !== saved.get(file));
      const removed = [...saved.keys()].filter((file) => !now.has(file));
      const contents = paths.map((file) => fs.readFileSync(join(path(), file)));
      return { paths, contents, removed, markAsSaved: () => (saved = now) };
    },
    cleanUp: () => root && fs.rmSync(root, { recursive: true, force: true }),
  };
}

/** The path appears in history, so it is the same each time if it can be. Otherwise the prompt cache would miss. */
function createFolder(name: string, number = 0): string {
  const path = join(fs.realpathSync(tmpdir()), `${name}-${number}`);
  // A folder that already exists may belong to a stalled server on this machine.
  return fs.mkdirSync(path, { recursive: true, mode: 0o700 }) ? path : createFolder(name, number + 1);
}

/** Each file's relative path, with a text that changes when the file does. Symbolic links are left out. */
function fileVersions(root: string, folder = ""): [string, string][] {
  return fs.readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return fileVersions(root, path);
    const stats = entry.isFile() && fs.statSync(join(root, path), { throwIfNoEntry: false });
    return stats ? [[path, `${stats.ino} ${stats.size} ${stats.ctimeMs}`]] : [];
  });
}

/** Creates the tables on first use, and turns the driver's errors into ours. */
function queriesOn(pool: Pool): Query {
  let tables: Promise<unknown> | undefined;
  return async (text, values) => {
    try {
      tables ??= pool
        .query("SELECT to_regclass('agent_session_files') AS found")
        .then(({ rows }) => rows[0].found ?? pool.query(TABLES));
      await tables;
      return (await pool.query(text, values)).rows;
    } catch (error) {
      tables = undefined;
      const { message, code } = error as NodeJS.ErrnoException;
      const next = "Check the pool's settings, that PostgreSQL is running, and that this user may create tables.";
      throw new AgentError("storage", "The session database cannot be used.", message || String(code), next);
    }
  };
}
