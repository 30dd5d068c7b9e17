/** Keyword search with BM25: a word counts for more when it is rare, when it is repeated, and when its text is short. */
import { keywords } from "@mini-hermes/memory-rules/parts";
import { type Queries, sql } from "./db/sql.ts";
import { type Candidates, idsOf, type Partition } from "./search/partitions.ts";

/** BM25's usual constants. K1 limits the effect of repeating a word, and B sets the penalty for a long text. */
const K1 = 1.2;
const B = 0.75;
const MAX_QUERY_TERMS = 100;
const MAX_QUERY_LENGTH = 4000;

export interface KeywordResults {
  /** The ids of the best entries. */
  best: number[];
  /** What each word of the query adds to an entry's score. An average entry that has each word once scores 1 in total. */
  scoreByWord(entryTerms: string[]): Map<string, number>;
}

export async function searchByBm25(db: Queries, query: string, candidates: Candidates): Promise<KeywordResults> {
  const { partitions, limit, skip = [] } = candidates;
  const entryCount = sum(partitions.map(({ size }) => size));
  const averageLength = sum(partitions.map(({ words }) => words)) / entryCount || 1;
  const idf = await inverseDocumentFrequencies(db, queryTerms(query), partitions, entryCount);
  const totalIdf = sum(idf.values());

  // The database ranks with the same formula as `scoreByWord`, so only the best entries have to be read.
  const fixedPenalty = K1 * (1 - B);
  const penaltyPerWord = (K1 * B) / averageLength;
  const rows = await db.all<{ entry: number }>(sql`
    SELECT entry FROM ${idf} AS query CROSS JOIN memory_postings
    WHERE shelf ${idsOf(partitions)} AND term = query.key AND NOT (entry ${skip}) GROUP BY entry
    ORDER BY SUM(CAST(query.value AS REAL) * times
      / (times + CAST(${fixedPenalty} AS REAL) + CAST(${penaltyPerWord} AS REAL) * length)) DESC, entry DESC
    LIMIT ${limit}`);

  // #region bm25
  function scoreByWord(entryTerms: string[]): Map<string, number> {
    const lengthPenalty = fixedPenalty + penaltyPerWord * entryTerms.length;
    const scores = new Map<string, number>();
    for (const [term, weight] of idf) {
      const times = entryTerms.filter((each) => each === term).length;
      if (times) scores.set(term, ((weight / totalIdf) * times * (K1 + 1)) / (times + lengthPenalty));
    }
    return scores;
  }
  // #endregion bm25

  return { best: rows.map(({ entry }) => entry), scoreByWord };
}

/** The stemmed words of a query, without stop words. */
export function queryTerms(query: string): string[] {
  return keywords(query.slice(0, MAX_QUERY_LENGTH)).slice(0, MAX_QUERY_TERMS);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** How rare each term is. The fewer entries contain it, the higher the value. */
async function inverseDocumentFrequencies(db: Queries, terms: string[], partitions: Partition[], entryCount: number) {
  const rows = await db.all<{ term: string; entries: number }>(sql`
    SELECT term, COUNT(*) AS entries FROM memory_postings
    WHERE shelf ${idsOf(partitions)} AND term ${terms} GROUP BY shelf, term`);

  const idf = new Map<string, number>();
  for (const term of terms) {
    const containing = sum(rows.filter((row) => row.term === term).map((row) => row.entries));
    idf.set(term, Math.log(1 + (entryCount - containing + 0.5) / (containing + 0.5)));
  }
  return idf;
}
