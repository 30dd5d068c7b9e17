/**
 * Ranks the lines of a conversation, starting from the hits of hybrid search. The weights were fitted to LoCoMo.
 *
 * A line often makes sense only in its context. "Since March" answers "How long have you had the kayak?", but a search
 * for "kayak" does not match it. So a line is also scored by the lines around it, by who said it, and by when.
 */

import { sum } from "../bm25.ts";
import type { Hit } from "../hybrid-search.ts";
import type { QueryClues } from "./query-clues.ts";

export interface StoredLine {
  /** Its id in the search index. */
  entry: number;
  /** The id that the caller gave it. */
  id: string;
  sessionId: string;
  /** Its place in the session, from 0. */
  position: number;
  speaker: string;
  text: string;
  at: number;
}

/** The score is the sum of the first four, multiplied by the last three. */
export interface LineSignals {
  /** Cosine similarity with the query, above the level of unrelated text. */
  semantic: number;
  /** BM25. */
  keyword: number;
  /** Matches in the two lines on either side. */
  neighbours: number;
  /** Matches anywhere in the same session. */
  session: number;
  /** Above 1 if the query names the speaker. */
  speaker: number;
  /** Above 1 if the query names the line's date, or asks when and the line gives a time. */
  date: number;
  /** Lower for short lines and for questions. */
  substance: number;
}

export type Signal = keyof LineSignals;

/** A score for each word of the query. Semantic similarity is kept here too, as if it were one more word. */
type WordScores = Map<string, number>;
const SEMANTIC = "(semantic)";

/**
 * The share of a neighbour's scores that a line gets. An offset of -1 is the line before it. If that line is a
 * question, the share is higher, because this line is probably the answer.
 */
const NEIGHBOURS = [
  { offset: -2, share: 0.5 },
  { offset: -1, share: 0.5, shareIfQuestion: 0.9 },
  { offset: 1, share: 0.35 },
  { offset: 2, share: 0.3 },
];
/** Every line also gets this share of the best scores in its session. */
const SESSION_SHARE = 0.25;
/** The value at which a signal has no effect: 0 for those that are added, and 1 for those that are multiplied. */
const TURNED_OFF: LineSignals = {
  semantic: 0,
  keyword: 0,
  neighbours: 0,
  session: 0,
  speaker: 1,
  date: 1,
  substance: 1,
};

/**
 * Returns the lines best first. `clues` holds the speaker and the dates that the query names, and whether it asks "when".
 * `without` turns signals off, which lets the benchmark measure what each one adds.
 */
export function rankLines(lines: StoredLine[], hits: Hit[], clues: QueryClues, without: Signal[] = []) {
  const scoresByEntry = new Map(hits.map((hit) => [hit.entry, scoresOfHit(hit, without)]));
  const scoresOf = (line: StoredLine): WordScores => scoresByEntry.get(line.entry) ?? new Map();
  const lineAt = new Map(lines.map((line) => [`${line.sessionId} ${line.position}`, line]));

  const scoresBySession = new Map<string, WordScores>();
  for (const line of lines) {
    const soFar = scoresBySession.get(line.sessionId);
    scoresBySession.set(line.sessionId, merge(soFar, scoresOf(line), SESSION_SHARE));
  }

  const ranked = lines.map((line) => {
    const own = scoresOf(line);
    let withNeighbours = own;
    for (const { offset, share, shareIfQuestion = share } of NEIGHBOURS) {
      const neighbour = lineAt.get(`${line.sessionId} ${line.position + offset}`);
      if (!neighbour) continue;
      const hasQuestion = /[?？]/.test(neighbour.text);
      withNeighbours = merge(withNeighbours, scoresOf(neighbour), hasQuestion ? shareIfQuestion : share);
    }

    const isInNamedPeriod = clues.periods.some(({ from, to }) => from <= line.at && line.at < to);
    const ownSimilarity = own.get(SEMANTIC) ?? 0;
    const signals: LineSignals = {
      semantic: ownSimilarity,
      keyword: total(own) - ownSimilarity,
      neighbours: total(withNeighbours) - total(own),
      // The small bonus lets a query that has only a date, such as "What happened on 1 March?", find something.
      session: total(scoresBySession.get(line.sessionId)) + (isInNamedPeriod ? 0.05 : 0),
      speaker: line.speaker === clues.speaker ? 1.6 : 1,
      date: (isInNamedPeriod ? 3 : 1) * (clues.answersWhen(line.text) ? 1.5 : 1),
      substance: substanceOf(line.text),
    };
    for (const signal of without) signals[signal] = TURNED_OFF[signal];

    const { semantic, keyword, neighbours, session, speaker, date, substance } = signals;
    return { line, signals, score: (semantic + keyword + neighbours + session) * speaker * date * substance };
  });
  return ranked.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || b.line.entry - a.line.entry);
}

function scoresOfHit(hit: Hit, without: Signal[]): WordScores {
  const scores = new Map(without.includes("keyword") ? [] : hit.wordScores);
  if (!without.includes("semantic")) scores.set(SEMANTIC, hit.similarityMargin);
  return scores;
}

/** Keeps the higher score of each word. Matching many words of the query then beats matching one word many times. */
function merge(scores: WordScores | undefined, others: WordScores, share: number): WordScores {
  const merged = new Map(scores);
  for (const [word, score] of others) merged.set(word, Math.max(merged.get(word) ?? 0, score * share));
  return merged;
}

/** BM25 favours short texts. But "Wow!" says less than a paragraph, and a question says less than an answer. */
function substanceOf(text: string): number {
  // This is about 0.8 for 10 characters, 1 for 100, and 1.15 for 400 or more.
  const lengthFactor = (Math.min(text.length, 400) / 100) ** 0.1;
  const isQuestion = /[?？]$/.test(text);
  return isQuestion ? 0.8 * lengthFactor : lengthFactor;
}

function total(scores: WordScores | undefined): number {
  return sum(scores?.values() ?? []);
}
