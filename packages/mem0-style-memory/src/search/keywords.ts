/** BM25: a word counts for more when it is rare, when it is repeated, and when its text is short. */
import { type Queries, sql } from "../db/sql.ts";
import type { Shelf } from "./shelves.ts";

const K1 = 1.2;
const B = 0.75;

export interface Weights {
  /** How rare each word of the query is. */
  rarity: Map<string, number>;
  averageLength: number;
}

export async function weigh(db: Queries, shelves: Shelf[], terms: string[]): Promise<Weights> {
  const size = shelves.reduce((sum, shelf) => sum + shelf.size, 0);
  const rows = await db.all<{ term: string; holders: number }>(sql`
    SELECT term, COUNT(*) AS holders FROM memory_postings
    WHERE shelf ${shelves.map(({ id }) => id)} AND term ${terms} GROUP BY shelf, term`);
  const rarity = terms.map((term) => {
    const holders = rows.reduce((sum, row) => sum + (row.term === term ? row.holders : 0), 0);
    return [term, Math.log(1 + (size - holders + 0.5) / (holders + 0.5))] as const;
  });
  return { rarity: new Map(rarity), averageLength: shelves.reduce((sum, { words }) => sum + words, 0) / size || 1 };
}

/** The best entries, picked inside the database by the formula of `shares`. */
export async function bestByKeywords(db: Queries, shelves: Shelf[], weights: Weights, limit: number, skip: number[]) {
  const [fixed, perWord] = [K1 * (1 - B), (K1 * B) / weights.averageLength];
  const rows = await db.all<{ entry: number }>(sql`
    SELECT entry FROM ${weights.rarity} AS query CROSS JOIN memory_postings
    WHERE shelf ${shelves.map(({ id }) => id)} AND term = query.key AND NOT (entry ${skip}) GROUP BY entry
    ORDER BY SUM(CAST(query.value AS REAL) * times
      / (times + CAST(${fixed} AS REAL) + CAST(${perWord} AS REAL) * length)) DESC, entry DESC
    LIMIT ${limit}`);
  return rows.map(({ entry }) => entry);
}

/** What each word of the query adds to a text's score. A text of average length that holds them all once scores 1. */
export function shares({ rarity, averageLength }: Weights, held: string[]): Map<string, number> {
  const whole = [...rarity.values()].reduce((sum, each) => sum + each, 0);
  const damping = K1 * (1 - B + (B * held.length) / averageLength);
  const found = new Map<string, number>();
  for (const [term, weight] of rarity) {
    const times = held.filter((each) => each === term).length;
    if (times) found.set(term, ((weight / whole) * times * (K1 + 1)) / (times + damping));
  }
  return found;
}
