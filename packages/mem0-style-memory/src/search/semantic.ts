/**
 * Search by meaning: embeds entries and queries, and compares their vectors by cosine similarity.
 *
 * The embedder is optional. When it fails, the person gets a notice and the search goes on with keywords alone.
 */
import { maskSecrets } from "@mini-hermes/memory-rules/parts";
import { DistanceTo, sql } from "../db/sql.ts";
import { withTimeout } from "../db/waiting.ts";
import type { Candidates } from "./bm25.ts";
import { idsOf, type Partition } from "./partitions.ts";
import type { Embeddings, SearchIndex } from "./search-index.ts";
import { nearestBySimHash, simHash } from "./simhash.ts";

type EmbeddingIndex = SearchIndex & { embeddings: Embeddings };

const SHORTLIST_SIZE = 400;
const QUERY_TIMEOUT_MS = 5000;
const BATCH_SIZE = 32;
/** The same model gives almost the same vector for a text. Quantisation and batching change it a little. */
const MAX_DISTANCE_FOR_SAME_MODEL = 0.03;

/** Maps entry ids to their cosine similarity with the query. It covers the nearest entries, and those in `also`. */
export async function cosineSimilarities(index: SearchIndex, query: string, candidates: Candidates, also: number[]) {
  if (!hasEmbedder(index)) return new Map<number, number>();
  try {
    const vector = await withQueryTimeout(async (signal) => {
      await dropVectorsOfOtherEmbedders(index, candidates.partitions, signal);
      return embedQuery(index.embeddings, query, signal);
    });
    return await compareWithStored(index, vector, candidates, also);
  } catch (error) {
    index.notice(`Semantic search failed, so only keywords were used: ${(error as Error).message}`);
    return new Map<number, number>();
  }
}

/** Embeds the entries that have no vector yet. Each batch is saved, so an interrupted run loses little. */
export async function embedNewEntries(index: SearchIndex, partitions: Partition[], signal?: AbortSignal) {
  if (!hasEmbedder(index)) return;
  try {
    await dropVectorsOfOtherEmbedders(index, partitions, signal);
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

function hasEmbedder(index: SearchIndex): index is EmbeddingIndex {
  return index.embeddings !== undefined;
}

export async function embedQuery(embeddings: Embeddings, text: string, signal: AbortSignal): Promise<Float32Array> {
  if (embeddings.lastQuery?.text === text) return embeddings.lastQuery.vector;
  const [vector] = (await embeddings.embed([maskSecrets(text)], "query", signal)) as [Float32Array];
  embeddings.lastQuery = { text, vector };
  return vector;
}

async function compareWithStored(index: EmbeddingIndex, vector: Float32Array, candidates: Candidates, also: number[]) {
  const { db, embeddings } = index;
  const { partitions, limit, skip = [] } = candidates;

  // PostgreSQL compares all of the user's vectors. SQLite is too slow for that, so SimHash picks a shortlist first.
  let scope = sql`shelf ${idsOf(partitions)}`;
  if (db.kind === "sqlite") {
    const size = Math.max(SHORTLIST_SIZE, 2 * limit) + skip.length;
    const shortlists = partitions.map((each) => nearestBySimHash(db, embeddings.simHashes, each, vector, size));
    scope = sql`entry ${(await Promise.all(shortlists)).flat()}`;
  }

  type Row = { entry: number; distance: number | null };
  const distances = sql`
    SELECT entry, ${new DistanceTo(vector)} AS distance FROM memory_vectors WHERE dimensions = ${vector.length}`;
  const nearest = await db.all<Row>(sql`
    ${distances} AND ${scope} AND NOT (entry ${skip}) ORDER BY distance NULLS LAST, entry DESC LIMIT ${limit}`);
  const others = await db.all<Row>(sql`${distances} AND entry ${also}`);
  // The distance to a vector of zeros is NULL in SQLite and NaN in PostgreSQL. Both become a similarity of 0.
  return new Map([...nearest, ...others].map(({ entry, distance }) => [entry, 1 - (distance ?? 1) || 0]));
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
async function dropVectorsOfOtherEmbedders(index: EmbeddingIndex, partitions: Partition[], signal?: AbortSignal) {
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
