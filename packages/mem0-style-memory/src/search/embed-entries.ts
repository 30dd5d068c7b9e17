/** Makes the vectors of stored entries and of queries, and notices when the embedder has changed. */
import { hideCredentials } from "@mini-hermes/memory-rules/parts";
import { DistanceTo, sql } from "../db/sql.ts";
import { withTimeout } from "../db/waiting.ts";
import { findPartitions, idsOf, type Partition } from "./partitions.ts";
import type { Embeddings, SearchIndex, UserIndex } from "./search-index.ts";
import { simHash } from "./simhash.ts";

type EmbeddingIndex = SearchIndex & { embeddings: Embeddings };

const QUERY_TIMEOUT_MS = 5000;
const BATCH_SIZE = 32;
/** The same model gives almost the same vector for a text. Quantisation and batching change it a little. */
const MAX_DISTANCE_FOR_SAME_MODEL = 0.03;

/**
 * Embeds the entries that have no vector yet. Each batch is saved, so an interrupted run loses little.
 * Tool results are never embedded, because they are many and may be private.
 */
export async function embedNewEntries(owner: UserIndex, kind: "facts" | "lines", signal?: AbortSignal) {
  const { index, userId, project } = owner;
  if (!hasEmbedder(index)) return;
  const partitions = await findPartitions(index.db, userId, kind, project);
  try {
    await dropOutdatedVectors(index, partitions, signal);
    const total = await countNewEntries(index, partitions);
    let done = 0;
    for (const partition of partitions) {
      while (done < total && !signal?.aborted) {
        const embedded = await embedOneBatch(index, partition, signal);
        if (!embedded) break;
        done += embedded;
        index.onProgress?.({ done: Math.min(done, total), total });
      }
    }
  } catch (error) {
    if (!signal?.aborted) index.notice(`Embedding failed, and will be tried again: ${(error as Error).message}`);
  }
}

export async function countNewEntries({ db }: SearchIndex, partitions: Partition[]): Promise<number> {
  const [row] = await db.all<{ total: number }>(
    sql`SELECT COUNT(*) AS total FROM memory_entries WHERE shelf ${idsOf(partitions)} AND waiting = 1`,
  );
  return row?.total ?? 0;
}

/** A search waits only a short time for the embedder. */
export function withQueryTimeout<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return withTimeout(QUERY_TIMEOUT_MS, "The embedder took too long.", undefined, work);
}

export function hasEmbedder(index: SearchIndex): index is EmbeddingIndex {
  return index.embeddings !== undefined;
}

export async function embedQuery(embeddings: Embeddings, text: string, signal: AbortSignal): Promise<Float32Array> {
  if (embeddings.lastQuery?.text === text) return embeddings.lastQuery.vector;
  const [vector] = (await embeddings.embed([hideCredentials(text)], "query", signal)) as [Float32Array];
  embeddings.lastQuery = { text, vector };
  return vector;
}

/** Returns the number of entries in the batch. */
async function embedOneBatch({ db, embeddings }: EmbeddingIndex, partition: Partition, signal?: AbortSignal) {
  const batch = await db.all<{ id: number; text: string }>(sql`
    SELECT id, text FROM memory_entries
    WHERE shelf = ${partition.id} AND waiting = 1 ORDER BY id DESC LIMIT ${BATCH_SIZE}`);
  if (!batch.length) return 0;
  const texts = batch.map(({ text }) => text);
  const vectors = await embeddings.embed(texts, "document", signal);

  await db.transaction(partition.userId, async (tx) => {
    for (const [position, { id }] of batch.entries()) {
      // While the embedder worked, the entry may have been erased, or embedded by another process.
      const claim = sql`UPDATE memory_entries SET waiting = 0 WHERE id = ${id} AND waiting = 1 RETURNING id`;
      if (!(await tx.all(claim)).length) continue;
      const vector = vectors[position] as Float32Array;
      await tx.all(sql`
        INSERT INTO memory_vectors (entry, shelf, dimensions, sketch, vector)
        VALUES (${id}, ${partition.id}, ${vector.length}, ${db.kind === "sqlite" ? simHash(vector) : ""}, ${vector})`);
    }
  });
  return batch.length;
}

/** Vectors from two models cannot be compared, so after a change of embedder every entry is embedded again. */
export async function dropOutdatedVectors(index: EmbeddingIndex, partitions: Partition[], signal?: AbortSignal) {
  const { checkedPartitions } = index.embeddings;
  for (const { id, userId, size } of partitions) {
    if (checkedPartitions.has(id)) continue;
    if (await hasEmbedderChanged(index, id, signal)) {
      await index.db.transaction(userId, async (tx) => {
        await tx.all(sql`DELETE FROM memory_vectors WHERE shelf = ${id}`);
        await tx.all(sql`UPDATE memory_entries SET waiting = 1 WHERE shelf = ${id} AND waiting = 0`);
        await tx.all(sql`UPDATE memory_shelves SET removals = removals + size WHERE id = ${id}`);
      });
      index.notice(`The embedder has changed, so ${size} entries will be indexed again.`);
    }
    checkedPartitions.add(id);
  }
}

/** An embedder can be a function with no name. So we embed the oldest and the newest text again, and compare. */
async function hasEmbedderChanged({ db, embeddings }: EmbeddingIndex, partition: number, signal?: AbortSignal) {
  const samples = await db.all<{ id: number; text: string; dimensions: number }>(sql`
    SELECT v.id, text, dimensions FROM memory_vectors v JOIN memory_entries e ON e.id = v.entry WHERE v.id IN (
      (SELECT MIN(id) FROM memory_vectors WHERE shelf = ${partition}),
      (SELECT MAX(id) FROM memory_vectors WHERE shelf = ${partition}))`);
  if (!samples.length) return false;
  const texts = samples.map(({ text }) => text);
  const vectors = await embeddings.embed(texts, "document", signal);

  for (const [position, { id, dimensions }] of samples.entries()) {
    const vector = vectors[position] as Float32Array;
    if (vector.length !== dimensions) return true;
    // A vector of zeros has no direction, so it has no cosine distance to compare.
    if (vector.every((value) => value === 0)) continue;
    const same = await db.all(sql`
      SELECT 1 FROM memory_vectors WHERE id = ${id} AND ${new DistanceTo(vector)} < ${MAX_DISTANCE_FOR_SAME_MODEL}`);
    if (!same.length) return true;
  }
  return false;
}
