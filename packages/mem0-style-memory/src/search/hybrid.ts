/**
 * Hybrid search. Vectors find what means the same, keywords find what is spelled the same, and entities lift exact names.
 *
 * Either of the first two can put an entry among the candidates, so a keyword hit counts even when the vectors miss it.
 */
import { isRelevant, keywords } from "@mini-hermes/memory-rules/parts";
import { type Database, sql } from "../db/sql.ts";
import { entityBoosts } from "./entities.ts";
import { bestByKeywords, shares, weigh } from "./keywords.ts";
import type { Listener, Semantic } from "./semantic.ts";
import type { Shelf } from "./shelves.ts";

/** A database, the way it is searched, and who hears of trouble. */
export interface Library {
  db: Database;
  semantic: Semantic | undefined;
  /** A cosine similarity below this counts as none. */
  threshold: number;
  listener: Listener;
}

/** The parts of a score. */
export interface Signals {
  /** Cosine similarity, or 0 below the threshold or with no embedder. */
  semantic: number;
  /** BM25, from 0 to 1. */
  keyword: number;
  /** From 0 to 0.5. */
  entity: number;
}

export interface Hit {
  entry: number;
  text: string;
  signals: Signals;
  score: number;
  /** What each word of the query added to BM25. */
  matched: Map<string, number>;
  /** How far its similarity is above the hundredth best, which stands for what this embedder gives to any text. */
  lead: number;
}

interface Pool {
  /** How many candidates keywords and vectors may each name. */
  limit: number;
  /** Entries to leave out. */
  skip?: number[];
  /** The text to embed, if it is not the query. */
  meaning?: string;
}

export const DEFAULT_THRESHOLD = 0.25;
const MOST_TERMS = 100;
const LONGEST_QUERY = 4000;

// #region hybrid
/** Best first. */
export async function match(library: Library, query: string, shelves: Shelf[], pool: Pool): Promise<Hit[]> {
  const { db, semantic, threshold, listener } = library;
  const { limit, skip = [], meaning = query } = pool;
  if (!query.trim() || !shelves.some(({ size }) => size > 0)) return [];

  const weights = await weigh(db, shelves, queryTerms(query));
  const byKeywords = await bestByKeywords(db, shelves, weights, limit, skip);
  const among = { limit, also: byKeywords, skip };
  const similarity = [...((await semantic?.compare(meaning, shelves, among, listener)) ?? [])];
  const byMeaning = new Map(similarity.filter(([, value]) => value >= threshold));
  const background = similarity.map(([, value]) => value).sort((a, b) => b - a)[100] ?? 0;

  const rows = await db.all<{ entry: number; text: string; terms: string }>(
    sql`SELECT id AS entry, text, terms FROM memory_entries WHERE id ${[...byKeywords, ...byMeaning.keys()]}`,
  );
  const texts = rows.map(({ text }) => text);
  const boosts = entityBoosts(query, texts);

  const hits = rows.map(({ entry, text, terms }, index): Hit => {
    const matched = shares(weights, terms.split(" "));
    const signals = {
      semantic: byMeaning.get(entry) ?? 0,
      keyword: Math.tanh(sum(matched.values())),
      entity: boosts[index] ?? 0,
    };
    // The divisor depends on the set-up and not on the query, so scores of different queries can be compared.
    const score = sum(Object.values(signals)) / (semantic ? 2.5 : 1.5);
    return { entry, text, signals, score, matched, lead: Math.max(0, signals.semantic - Math.max(0, background)) };
  });
  return hits.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || b.entry - a.entry);
}
// #endregion hybrid

/** A search returns the best that there is. To be shown unasked, a hit must also be good. */
export function worthShowing({ threshold }: Library, query: string): (text: string, similarity: number) => boolean {
  const terms = queryTerms(query);
  return (text, similarity) => similarity >= threshold + 0.2 || isRelevant(terms, text);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

function queryTerms(query: string): string[] {
  return keywords(query.slice(0, LONGEST_QUERY)).slice(0, MOST_TERMS);
}
