/** Step 6's `FactStore` interface, on a database. A fact and its entry in the search index change in one transaction. */
import { createHash } from "node:crypto";
import type { Fact } from "@mini-hermes/memory-rules";
import type { FactStore, Found, Job, Scope, Where } from "@mini-hermes/memory-rules/parts";
import { isRelevant, normalise } from "@mini-hermes/memory-rules/parts";
import { queryTerms } from "../bm25.ts";
import { type Queries, sql, when } from "../db/sql.ts";
import { hybridSearch, type Signals } from "../hybrid-search.ts";
import { similarityNeededForRecall } from "../ranking/recall-threshold.ts";
import { topicOf } from "../ranking/relevance.ts";
import { addEntry, findPartitions, removeEntry } from "../search/partitions.ts";
import { eraseDeletedText, type SearchIndex } from "../search/search-index.ts";
import { hideSources } from "./hide-lines.ts";

type FactHit = Omit<Found, "relevant"> & { signals: Signals };

/** An archived fact has no entry in the search index. */
type EntryRow = { entry: number | null };

/** `onSaved` is called after each change, so that new text can be embedded. */
export function factStore(index: SearchIndex, onSaved?: () => void): FactStore {
  const { db } = index;
  return {
    read: (where) => readFacts(db, where),
    change(where, decide) {
      const saving = db.transaction(where.userId, async (tx) => {
        const before = await readFacts(tx, where);
        const changed = decide(before);
        const old = new Map(before.map((fact) => [fact.id, fact]));
        for (const fact of changed) await saveFact(tx, fact, old.get(fact.id));
        return changed;
      });
      saving.then(onSaved, () => {});
      return saving;
    },
    search: async (query, scope, limit) => markRelevant(index, query, await searchFacts(index, query, scope, limit)),
    async erase(userId, id) {
      await db.transaction(userId, async (tx) => {
        const erased = sql`DELETE FROM memory_facts WHERE user_id = ${userId} AND id = ${id} RETURNING entry`;
        for (const { entry } of await tx.all<EntryRow>(erased)) if (entry) await removeEntry(tx, entry);
      });
      await eraseDeletedText(index);
    },
    hideSources: (fact) => hideSources(db, fact),
    async inbox(userId, edit) {
      if (!edit) return readInbox(db, userId);
      return db.transaction(userId, async (tx) => {
        const jobs = edit(await readInbox(tx, userId));
        await tx.all(sql`DELETE FROM memory_inbox WHERE user_id = ${userId}`);
        if (jobs.length) await tx.all(sql`INSERT INTO memory_inbox VALUES (${userId}, ${JSON.stringify(jobs)})`);
        return jobs;
      });
    },
  };
}

/** Without a `project`, this searches the facts of all of the user's projects. */
export async function searchFacts(index: SearchIndex, query: string, { userId, project }: Scope, limit: number) {
  const partitions = await findPartitions(index.db, userId, "facts", project);
  const hits = (await hybridSearch(index, query, { partitions, limit: Math.max(4 * limit, 60) })).slice(0, limit);
  const rows = await index.db.all<{ entry: number; body: string }>(
    sql`SELECT entry, body FROM memory_facts WHERE entry ${hits.map(({ entry }) => entry)}`,
  );
  const facts = new Map(rows.map(({ entry, body }) => [entry, JSON.parse(body) as Fact]));
  return hits.flatMap(({ entry, score, signals }) => {
    const fact = facts.get(entry);
    return fact ? [{ fact, score, signals }] : [];
  });
}

/** A search returns the best facts that it has, even poor ones. This marks those that are good enough to recall. */
export async function markRelevant(index: SearchIndex, query: string, hits: FactHit[]): Promise<Found[]> {
  const terms = queryTerms(query);
  const topic = topicOf(query);
  const similarities = hits.map(({ signals }) => signals.semantic);
  const neededSimilarity = await similarityNeededForRecall(index, query, similarities);

  return hits.map(({ fact, score, signals }) => {
    // Step 6's `isRelevant` counts every word. If the query has uncommon words, the fact must also have one of those.
    const sharesWords = isRelevant(terms, fact.text) && (!topic || topic.sharedWords(fact.text) >= 1);
    return { fact, score, relevant: sharesWords || signals.semantic >= neededSimilarity };
  });
}

export async function ownerOf(db: Queries, id: string): Promise<string | undefined> {
  return (await db.all<{ user_id: string }>(sql`SELECT user_id FROM memory_facts WHERE id = ${id}`))[0]?.user_id;
}

async function readFacts(db: Queries, { userId, project, tier, dueBy, among, last }: Where): Promise<Fact[]> {
  const narrowed = when(among, ({ ids = [], texts = [] }) => {
    const byHash = sql`SELECT position FROM memory_facts WHERE user_id = ${userId} AND hash ${texts.map(hash)}`;
    return sql`AND position IN (SELECT position FROM memory_facts WHERE id ${ids} UNION ${byHash})`;
  });
  // We sort in JavaScript. With ORDER BY, SQLite would read all of the user's facts instead of using a narrower index.
  const rows = await db.all<{ position: number; body: string }>(sql`
    SELECT position, body FROM memory_facts WHERE user_id = ${userId} ${narrowed}
      ${when(project, (value) => sql`AND project IN ('', ${value})`)}
      ${when(tier, (value) => sql`AND tier = ${value}`)}
      ${when(dueBy, (value) => sql`AND expires_at <= ${value}`)}
      ${when(last, (value) => sql`ORDER BY position DESC LIMIT ${value}`)}`);
  return rows.sort((a, b) => a.position - b.position).map(({ body }) => JSON.parse(body) as Fact);
}

async function saveFact(tx: Queries, fact: Fact, old: Fact | undefined): Promise<void> {
  const { id, userId, project, text, tier, expiresAt = null } = fact;
  const [stored] = old ? await tx.all<EntryRow>(sql`SELECT entry FROM memory_facts WHERE id = ${id}`) : [];
  let entry = stored?.entry ?? null;
  if (indexedText(fact) !== indexedText(old) || project !== old?.project) {
    if (entry) await removeEntry(tx, entry);
    entry = tier === "archived" ? null : (await addEntry(tx, { userId, kind: "facts", project }, text)).entry;
  }
  const values = sql`${project}, ${hash(text)}, ${tier}, ${expiresAt}, ${entry}, ${JSON.stringify(fact)}`;
  await tx.all(
    old
      ? sql`UPDATE memory_facts SET (project, hash, tier, expires_at, entry, body) = (${values}) WHERE id = ${id}`
      : sql`INSERT INTO memory_facts (id, user_id, project, hash, tier, expires_at, entry, body)
          VALUES (${id}, ${userId}, ${values})`,
  );
}

function indexedText(fact: Fact | undefined): string | undefined {
  return fact?.tier === "archived" ? undefined : fact?.text;
}

async function readInbox(db: Queries, userId: string): Promise<Job[]> {
  const [row] = await db.all<{ jobs: string }>(sql`SELECT jobs FROM memory_inbox WHERE user_id = ${userId}`);
  return row ? JSON.parse(row.jobs) : [];
}

/** Texts that differ only in case or spacing get the same hash, which is how exact repeats are found. */
function hash(text: string): string {
  return createHash("sha256").update(normalise(text)).digest("base64url").slice(0, 22);
}
