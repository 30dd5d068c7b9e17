/** Step 6's port, on a database. A fact and its place in the index change in the same transaction. */
import { createHash } from "node:crypto";
import type { Fact } from "@mini-hermes/memory-rules";
import { type FactStore, type Found, type Job, normalise, type Where } from "@mini-hermes/memory-rules/parts";
import { type Queries, sql, when } from "./db/sql.ts";
import { type Library, match, type Signals, worthShowing } from "./search/hybrid.ts";
import { addEntry, findShelves, removeEntry } from "./search/shelves.ts";

export function factStore(library: Library): FactStore {
  const { db } = library;
  return {
    read: (where) => read(db, where),
    change: (where, decide) =>
      db.transaction(where.userId, async (tx) => {
        const before = await read(tx, where);
        const changed = decide(before);
        const old = new Map(before.map((fact) => [fact.id, fact]));
        for (const fact of changed) await save(tx, fact, old.get(fact.id));
        return changed;
      }),
    search: (query, { userId, project }, limit) => searchFacts(library, query, userId, project, limit),
    async erase(userId, id) {
      await db.transaction(userId, async (tx) => {
        const erased = sql`DELETE FROM memory_facts WHERE user_id = ${userId} AND id = ${id} RETURNING entry`;
        for (const { entry } of await tx.all<{ entry: number | null }>(erased)) if (entry) await removeEntry(tx, entry);
      });
      await db.scrub();
    },
    async inbox(userId, edit) {
      if (!edit) return readInbox(db, userId);
      return db.transaction(userId, async (tx) => {
        const jobs = edit(await readInbox(tx, userId));
        await tx.all(sql`DELETE FROM memory_inbox WHERE user_id = ${userId}`);
        if (jobs.length) await tx.all(sql`INSERT INTO memory_inbox VALUES (${userId}, ${JSON.stringify(jobs)})`);
        return jobs;
      });
    },
    close: () => db.close(),
  };
}

/** With no `project`, the facts of all. */
export async function searchFacts(
  library: Library,
  query: string,
  userId: string,
  project: string | undefined,
  limit: number,
): Promise<(Found & { signals: Signals })[]> {
  const shelves = await findShelves(library.db, userId, "facts", project === undefined ? undefined : ["", project]);
  const hits = (await match(library, query, shelves, { limit: Math.max(4 * limit, 60) })).slice(0, limit);
  const rows = await library.db.all<{ entry: number; body: string }>(
    sql`SELECT entry, body FROM memory_facts WHERE entry ${hits.map(({ entry }) => entry)}`,
  );
  const bodies = new Map(rows.map(({ entry, body }) => [entry, body]));
  const isWorthShowing = worthShowing(library, query);
  return hits.flatMap(({ entry, text, score, signals }) => {
    const body = bodies.get(entry);
    return body
      ? [{ fact: JSON.parse(body) as Fact, score, signals, relevant: isWorthShowing(text, signals.semantic) }]
      : [];
  });
}

export async function ownerOf(db: Queries, id: string): Promise<string | undefined> {
  return (await db.all<{ user_id: string }>(sql`SELECT user_id FROM memory_facts WHERE id = ${id}`))[0]?.user_id;
}

async function read(db: Queries, { userId, project, tier, dueBy, among, last }: Where): Promise<Fact[]> {
  const narrowed = when(among, ({ ids, texts = [] }) => {
    const byHash = sql`SELECT position FROM memory_facts WHERE user_id = ${userId} AND hash ${texts.map(hash)}`;
    return sql`AND position IN (SELECT position FROM memory_facts WHERE id ${ids} UNION ${byHash})`;
  });
  // Sorting here would tempt SQLite to walk all of a user's facts in order, past the narrower indexes.
  const rows = await db.all<{ position: number; body: string }>(sql`
    SELECT position, body FROM memory_facts WHERE user_id = ${userId} ${narrowed}
      ${when(project, (value) => sql`AND project IN ('', ${value})`)}
      ${when(tier, (value) => sql`AND tier = ${value}`)}
      ${when(dueBy, (value) => sql`AND expires_at <= ${value}`)}
      ${when(last, (value) => sql`ORDER BY position DESC LIMIT ${value}`)}`);
  return rows.sort((a, b) => a.position - b.position).map(({ body }) => JSON.parse(body) as Fact);
}

async function save(tx: Queries, fact: Fact, old: Fact | undefined): Promise<void> {
  const { id, userId, project, text, tier, expiresAt = null } = fact;
  const indexed = (each: Fact | undefined): string | undefined => (each?.tier === "archived" ? undefined : each?.text);

  const stored = old
    ? await tx.all<{ entry: number | null }>(sql`SELECT entry FROM memory_facts WHERE id = ${id}`)
    : [];
  let entry = stored[0]?.entry ?? null;
  if (indexed(fact) !== indexed(old)) {
    if (entry) await removeEntry(tx, entry);
    entry = tier === "archived" ? null : (await addEntry(tx, { userId, kind: "facts", project }, text)).entry;
  }
  const values = sql`${hash(text)}, ${tier}, ${expiresAt}, ${entry}, ${JSON.stringify(fact)}`;
  await tx.all(
    old
      ? sql`UPDATE memory_facts SET (hash, tier, expires_at, entry, body) = (${values}) WHERE id = ${id}`
      : sql`INSERT INTO memory_facts (id, user_id, project, hash, tier, expires_at, entry, body)
          VALUES (${id}, ${userId}, ${project}, ${values})`,
  );
}

async function readInbox(db: Queries, userId: string): Promise<Job[]> {
  const [row] = await db.all<{ jobs: string }>(sql`SELECT jobs FROM memory_inbox WHERE user_id = ${userId}`);
  return row ? JSON.parse(row.jobs) : [];
}

function hash(text: string): string {
  return createHash("sha256").update(normalise(text)).digest("base64url").slice(0, 22);
}
