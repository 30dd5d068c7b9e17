/**
 * Search by meaning. An embedder turns a text into a vector, and texts with a similar meaning get vectors that point in
 * a similar direction. Cosine similarity measures that: 1 is the same direction, and about 0 is unrelated.
 *
 * The embedder is optional. When it fails, the person gets a notice and the search goes on with keywords alone.
 */
import { sum } from "./bm25.ts";
import { DistanceTo, sql } from "./db/sql.ts";
import { dropOutdatedVectors, embedQuery, hasEmbedder, withQueryTimeout } from "./search/embed-entries.ts";
import type { Candidates } from "./search/partitions.ts";
import type { SearchIndex } from "./search/search-index.ts";
import { vectorsToCompare } from "./search/simhash.ts";

// #region cosine
/** The cosine of the angle between two vectors: their dot product, divided by their lengths. */
export function cosineSimilarity(a: Float32Array, b: Float32Array): number {
  const dot = (x: Float32Array, y: Float32Array): number => sum(x.map((value, at) => value * (y[at] ?? 0)));
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
}
// #endregion cosine

/** Maps entry ids to their cosine similarity with the query. It covers the nearest entries, and those in `also`. */
export async function searchByCosine(index: SearchIndex, query: string, candidates: Candidates, also: number[]) {
  if (!hasEmbedder(index)) return new Map<number, number>();
  const { db, embeddings } = index;
  try {
    const vector = await withQueryTimeout(async (signal) => {
      await dropOutdatedVectors(index, candidates.partitions, signal);
      return embedQuery(embeddings, query, signal);
    });

    // The database has the same formula built in, so the vectors need not be loaded. Its distance is 1 - similarity.
    type Row = { entry: number; distance: number | null };
    const distances = sql`
      SELECT entry, ${new DistanceTo(vector)} AS distance FROM memory_vectors WHERE dimensions = ${vector.length}`;
    const nearest = await db.all<Row>(sql`
      ${distances} AND ${await vectorsToCompare(db, embeddings.simHashes, vector, candidates)}
      AND NOT (entry ${candidates.skip ?? []}) ORDER BY distance NULLS LAST, entry DESC LIMIT ${candidates.limit}`);
    const others = await db.all<Row>(sql`${distances} AND entry ${also}`);
    // The distance to a vector of zeros is NULL in SQLite and NaN in PostgreSQL. Both become a similarity of 0.
    return new Map([...nearest, ...others].map(({ entry, distance }) => [entry, 1 - (distance ?? 1) || 0]));
  } catch (error) {
    index.notice(`Semantic search failed, so only keywords were used: ${(error as Error).message}`);
    return new Map<number, number>();
  }
}
