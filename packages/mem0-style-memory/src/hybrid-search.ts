/**
 * Hybrid search adds up three signals, because each one finds something that the others miss:
 *
 * - keyword: BM25 finds texts that use the same words as the query.
 * - semantic: the cosine similarity of embeddings finds the same meaning in other words, such as "kitten" for "pet".
 * - entity: a bonus for an exact name or identifier, such as "ZX-81", which embeddings confuse with similar names.
 */
import { searchByBm25, sum } from "./bm25.ts";
import { searchByCosine } from "./cosine.ts";
import { entityBoosts } from "./search/entities.ts";
import { type Candidates, readEntries } from "./search/partitions.ts";
import type { SearchIndex } from "./search/search-index.ts";

export interface Signals {
  /** Cosine similarity. It is 0 below the threshold, and when there is no embedder. */
  semantic: number;
  /** BM25, scaled to the range 0 to 1. */
  keyword: number;
  /** From 0 to 0.5. */
  entity: number;
}

export interface Hit {
  /** The id of the indexed text, which is a fact or a line of conversation. */
  entry: number;
  score: number;
  signals: Signals;
  /** What each word of the query added to BM25. */
  wordScores: Map<string, number>;
  /** The similarity, minus the similarity that this embedder gives to unrelated text. */
  similarityMargin: number;
}

// #region hybrid
/** Returns the matching entries, best first. `candidates` says where to search, and how many entries to look for. */
export async function hybridSearch(index: SearchIndex, query: string, candidates: Candidates, textToEmbed = query) {
  // A partition is one group of indexed texts, such as the facts of one user in one project.
  const isEmpty = candidates.partitions.every(({ size }) => size === 0);
  if (isEmpty || !query.trim()) return [];

  // Both searches contribute candidates, so a keyword match is found even when the embeddings miss it.
  const bm25 = await searchByBm25(index.db, query, candidates);
  const similarities = await searchByCosine(index, textToEmbed, candidates, bm25.best);
  const similar = new Map([...similarities].filter(([, similarity]) => similarity >= index.threshold));
  const entries = await readEntries(index.db, [...bm25.best, ...similar.keys()]);

  const boosts = entityBoosts(query, entries);
  const baseline = similarityOfUnrelatedText(similarities);
  // We divide by the highest possible sum, not by the best hit, so scores of different queries can be compared.
  const highestSum = index.embeddings ? 2.5 : 1.5; // 1 for keyword, 0.5 for entity, and 1 for semantic.

  const hits = entries.map(({ id, terms }): Hit => {
    const wordScores = bm25.scoreByWord(terms);
    const keyword = Math.tanh(sum(wordScores.values())); // BM25 has no upper limit, and tanh keeps it below 1.
    const semantic = similar.get(id) ?? 0;
    const entity = boosts.get(id) ?? 0;
    const score = (semantic + keyword + entity) / highestSum;
    const similarityMargin = Math.max(0, semantic - baseline);
    return { entry: id, score, signals: { semantic, keyword, entity }, wordScores, similarityMargin };
  });
  // Among equal scores, the newer entry comes first.
  return hits.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || b.entry - a.entry);
}
// #endregion hybrid

/** Some embedders rate every text as fairly similar. We assume that an entry outside the best 100 is unrelated. */
function similarityOfUnrelatedText(similarities: Map<number, number>): number {
  const bestFirst = [...similarities.values()].sort((a, b) => b - a);
  return Math.max(0, bestFirst[100] ?? 0);
}
