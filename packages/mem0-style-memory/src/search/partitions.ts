/**
 * Adds entries to the inverted index and removes them. The index is a table that lists, for each word, the entries that
 * contain it. It is split into partitions: one for each user, project and kind of text.
 */
import { words } from "@mini-hermes/memory-rules/parts";
import { type Queries, sql, when } from "../db/sql.ts";

export interface PartitionKey {
  userId: string;
  /** Facts, lines of conversation, or the tool results of one session. */
  kind: "facts" | "lines" | "results";
  /** For tool results, this is the id of the session. */
  project: string;
}

export interface Partition {
  id: number;
  userId: string;
  /** The number of entries. */
  size: number;
  /** The number of words in all entries together. */
  words: number;
  /** How many entries or vectors were ever removed. It tells a cache when to reload. */
  removals: number;
}

/** Without a `project`, this finds the partitions of all of the user's projects. The user's own facts are in every one. */
export function findPartitions(db: Queries, userId: string, kind: PartitionKey["kind"], project?: string) {
  const inProject = when(project, (value) => sql`AND project ${kind === "facts" ? ["", value] : [value]}`);
  return db.all<Partition>(sql`
    SELECT id, user_id AS "userId", size, words, removals FROM memory_shelves
    WHERE user_id = ${userId} AND kind = ${kind} ${inProject}`);
}

export function idsOf(partitions: Partition[]): number[] {
  return partitions.map(({ id }) => id);
}

/** `terms` are a text's words after stemming. */
export async function readEntries(db: Queries, ids: number[]) {
  const rows = await db.all<{ id: number; text: string; terms: string }>(
    sql`SELECT id, text, terms FROM memory_entries WHERE id ${ids}`,
  );
  return rows.map((row) => ({ ...row, terms: row.terms.split(" ") }));
}

/** Keyword search finds the entry at once. Its vector is made later, so a write never waits for an embedder. */
export async function addEntry(tx: Queries, { userId, kind, project }: PartitionKey, text: string) {
  type Inserted = [{ id: number }];
  const terms = words(text);
  const [{ id: partition }] = (await tx.all(sql`
    INSERT INTO memory_shelves (user_id, kind, project, size, words, removals)
    VALUES (${userId}, ${kind}, ${project}, 1, ${terms.length}, 0) ON CONFLICT (user_id, kind, project)
    DO UPDATE SET size = memory_shelves.size + 1, words = memory_shelves.words + excluded.words RETURNING id`)) as Inserted;
  const [{ id: entry }] = (await tx.all(sql`
    INSERT INTO memory_entries (shelf, text, terms, waiting)
    VALUES (${partition}, ${text}, ${terms.join(" ")}, 1) RETURNING id`)) as Inserted;
  await tx.all(sql`
    INSERT INTO memory_postings (shelf, term, entry, times, length)
    SELECT ${partition}, key, ${entry}, CAST(value AS INTEGER), ${terms.length} FROM ${countEach(terms)}`);
  return { partition, entry };
}

export async function removeEntry(tx: Queries, entry: number): Promise<void> {
  const [removed] = await tx.all<{ shelf: number; terms: string }>(
    sql`DELETE FROM memory_entries WHERE id = ${entry} RETURNING shelf, terms`,
  );
  if (!removed) return;
  const terms = removed.terms.split(" ").filter(Boolean);
  await tx.all(sql`DELETE FROM memory_postings WHERE shelf = ${removed.shelf} AND term ${terms} AND entry = ${entry}`);
  await tx.all(sql`DELETE FROM memory_vectors WHERE entry = ${entry}`);
  await tx.all(sql`
    UPDATE memory_shelves SET size = size - 1, words = words - ${terms.length}, removals = removals + 1
    WHERE id = ${removed.shelf}`);
}

function countEach(terms: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

/** Which entries a search may return. */
export interface Candidates {
  partitions: Partition[];
  /** How many entries to return. */
  limit: number;
  /** Entries to leave out. */
  skip?: number[];
}
