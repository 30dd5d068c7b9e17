/** The inverted index is a table: for each word, the entries that hold it. This file keeps it up to date. */
import { words } from "@mini-hermes/memory-rules/parts";
import { type Queries, type Sql, sql, when } from "../db/sql.ts";

export interface Address {
  userId: string;
  /** Facts, lines of conversation, or the tool results of one session. */
  kind: "facts" | "lines" | "results";
  project: string;
}

export interface Shelf {
  id: number;
  userId: string;
  /** How many entries it has, and how many words they have together. */
  size: number;
  words: number;
  /** How many entries or vectors it has ever lost. */
  removals: number;
}

/** With no `projects`, the shelves of all. */
export function findShelves(db: Queries, userId: string, kind: Address["kind"], projects?: string[]): Promise<Shelf[]> {
  return db.all(sql`
    SELECT id, user_id AS "userId", size, words, removals FROM memory_shelves
    WHERE user_id = ${userId} AND kind = ${kind} ${when(projects, (list) => sql`AND project ${list}`)}`);
}

/** The entry is found by its words at once. Its vector follows later, so no write waits for an embedder. */
export async function addEntry(tx: Queries, { userId, kind, project }: Address, text: string) {
  const terms = words(text);
  const shelf = await insert(
    tx,
    sql`INSERT INTO memory_shelves (user_id, kind, project, size, words, removals)
      VALUES (${userId}, ${kind}, ${project}, 1, ${terms.length}, 0) ON CONFLICT (user_id, kind, project)
      DO UPDATE SET size = memory_shelves.size + 1, words = memory_shelves.words + excluded.words RETURNING id`,
  );
  const entry = await insert(
    tx,
    sql`INSERT INTO memory_entries (shelf, text, terms, waiting)
      VALUES (${shelf}, ${text}, ${terms.join(" ")}, 1) RETURNING id`,
  );
  await tx.all(sql`
    INSERT INTO memory_postings (shelf, term, entry, times, length)
    SELECT ${shelf}, key, ${entry}, CAST(value AS INTEGER), ${terms.length} FROM ${tally(terms)}`);
  return { shelf, entry };
}

export async function removeEntry(tx: Queries, entry: number): Promise<void> {
  const [gone] = await tx.all<{ shelf: number; terms: string }>(
    sql`DELETE FROM memory_entries WHERE id = ${entry} RETURNING shelf, terms`,
  );
  if (!gone) return;
  const terms = gone.terms.split(" ").filter(Boolean);
  await tx.all(sql`DELETE FROM memory_postings WHERE shelf = ${gone.shelf} AND term ${terms} AND entry = ${entry}`);
  await tx.all(sql`DELETE FROM memory_vectors WHERE entry = ${entry}`);
  await tx.all(sql`
    UPDATE memory_shelves SET size = size - 1, words = words - ${terms.length}, removals = removals + 1
    WHERE id = ${gone.shelf}`);
}

export function tally(terms: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

async function insert(tx: Queries, statement: Sql): Promise<number> {
  const [row] = await tx.all<{ id: number }>(statement);
  if (!row) throw new Error("The memory database did not return the id of a new row.");
  return row.id;
}
