/** Gives entries their vectors, and starts again when the embedder has changed. */
import { type Database, sql } from "../db/sql.ts";
import type { Embed } from "../embedders/embedder.ts";
import type { Shelf } from "./shelves.ts";
import { sketch } from "./sketch.ts";

export type OnProgress = (progress: { done: number; total: number }) => void;

const BATCH = 32;
/** The same model gives almost the same vector, though not quite when it is quantised or batched. */
const SAME_MODEL = 0.03;

/** Embeds whatever waits on these shelves. Each batch is saved, so an interrupted run loses little. */
export async function catchUp(
  db: Database,
  embed: Embed,
  shelves: Shelf[],
  onProgress?: OnProgress,
  signal?: AbortSignal,
) {
  const [{ total = 0 } = {}] = await db.all<{ total: number }>(
    sql`SELECT COUNT(*) AS total FROM memory_entries WHERE shelf ${shelves.map(({ id }) => id)} AND waiting = 1`,
  );
  let done = 0;
  for (const shelf of shelves) {
    while (done < total && !signal?.aborted) {
      const batch = await db.all<{ id: number; text: string }>(sql`
        SELECT id, text FROM memory_entries WHERE shelf = ${shelf.id} AND waiting = 1 ORDER BY id DESC LIMIT ${BATCH}`);
      if (!batch.length) break;
      const texts = batch.map(({ text }) => text);
      await save(db, shelf, batch, await embed(texts, signal));
      done += batch.length;
      onProgress?.({ done: Math.min(done, total), total });
    }
  }
}

/**
 * Vectors of two models cannot be compared, and an embedder is a bare function with no name to check.
 * So the shelf's oldest and newest texts are embedded again. If they land elsewhere, all its vectors are dropped.
 */
export async function dropIfChanged(db: Database, embed: Embed, shelf: Shelf, signal?: AbortSignal): Promise<boolean> {
  const samples = await db.all<{ id: number; text: string; dimensions: number }>(sql`
    SELECT v.id, text, dimensions FROM memory_vectors v JOIN memory_entries e ON e.id = v.entry WHERE v.id IN (
      (SELECT MIN(id) FROM memory_vectors WHERE shelf = ${shelf.id}),
      (SELECT MAX(id) FROM memory_vectors WHERE shelf = ${shelf.id}))`);
  const texts = samples.map(({ text }) => text);
  const vectors = samples.length ? await embed(texts, signal) : [];

  for (const [index, { id, dimensions }] of samples.entries()) {
    const vector = vectors[index] as Float32Array;
    if (dimensions === vector.length && (await isSame(db, id, vector))) continue;
    await db.transaction(shelf.userId, async (tx) => {
      await tx.all(sql`DELETE FROM memory_vectors WHERE shelf = ${shelf.id}`);
      await tx.all(sql`UPDATE memory_entries SET waiting = 1 WHERE shelf = ${shelf.id} AND waiting = 0`);
      await tx.all(sql`UPDATE memory_shelves SET removals = removals + size WHERE id = ${shelf.id}`);
    });
    return true;
  }
  return false;
}

async function isSame(db: Database, id: number, vector: Float32Array): Promise<boolean> {
  // A vector of zeros has no distance to anything, but it does equal itself.
  const rows = await db.all(sql`
    SELECT 1 FROM memory_vectors
    WHERE id = ${id} AND (vector = ${vector} OR ${db.distance}(vector, ${vector}) < ${SAME_MODEL})`);
  return rows.length > 0;
}

function save(db: Database, shelf: Shelf, batch: { id: number }[], vectors: Float32Array[]): Promise<void> {
  return db.transaction(shelf.userId, async (tx) => {
    for (const [index, { id }] of batch.entries()) {
      const vector = vectors[index] as Float32Array;
      // The entry may have been erased, or embedded by another process, while the embedder worked.
      const claim = sql`UPDATE memory_entries SET waiting = 0 WHERE id = ${id} AND waiting = 1 RETURNING id`;
      if (!(await tx.all(claim)).length) continue;
      await tx.all(sql`
        INSERT INTO memory_vectors (entry, shelf, dimensions, sketch, vector)
        VALUES (${id}, ${shelf.id}, ${vector.length}, ${db.needsShortlist ? sketch(vector) : ""}, ${vector})`);
    }
  });
}
