/**
 * A line of conversation rarely stands alone. "Since March" answers the question before it, and shares no word with
 * a search for it. So a line is also scored by what surrounds it, by who said it, and by when.
 */
import { answersWhen, type Period } from "./dates.ts";
import { type Hit, sum } from "./hybrid.ts";

export interface StoredLine {
  entry: number;
  id: string;
  sessionId: string;
  position: number;
  speaker: string;
  text: string;
  at: number;
}

/** The first four are added up, and the sum is multiplied by the last three. */
export interface LineSignals {
  semantic: number;
  keyword: number;
  neighbours: number;
  session: number;
  speaker: number;
  date: number;
  substance: number;
}

export type Signal = keyof LineSignals;

/** What the query says, beyond its words. */
export interface Clues {
  query: string;
  /** The one speaker that it names. */
  speaker: string | undefined;
  periods: Period[];
}

/** What speaks for a line: a score for each word of the query. Its meaning counts as one more word. */
type Evidence = Map<string, number>;
const MEANING = " meaning";

const OFF: LineSignals = { semantic: 0, keyword: 0, neighbours: 0, session: 0, speaker: 1, date: 1, substance: 1 };

/** How much of a neighbour's evidence carries over, by its place. The line after a question gets nearly all. */
const FROM_NEIGHBOUR = new Map([
  [-2, 0.5],
  [-1, 0.5],
  [1, 0.35],
  [2, 0.3],
]);
const FROM_QUESTION = 0.9;
const FROM_SESSION = 0.25;

export function rankLines(lines: StoredLine[], hits: Hit[], clues: Clues, without: Signal[] = []) {
  const evidence = new Map(hits.map((hit) => [hit.entry, evidenceOf(hit, without)]));
  const lineAt = new Map(lines.map((line) => [`${line.position} ${line.sessionId}`, line]));
  const sessions = new Map(lines.map(({ sessionId }): [string, Evidence] => [sessionId, new Map()]));
  for (const { sessionId, entry } of lines) absorb(sessions.get(sessionId), evidence.get(entry), FROM_SESSION);

  const ranked = lines.map((line) => {
    const own: Evidence = evidence.get(line.entry) ?? new Map();
    const around = new Map(own);
    for (const [offset, share] of FROM_NEIGHBOUR) {
      const other = lineAt.get(`${line.position + offset} ${line.sessionId}`);
      if (!other) continue;
      absorb(around, evidence.get(other.entry), offset === -1 && /[?？]/.test(other.text) ? FROM_QUESTION : share);
    }

    const inPeriod = clues.periods.some(({ from, to }) => from <= line.at && line.at < to);
    const signals: LineSignals = {
      semantic: own.get(MEANING) ?? 0,
      keyword: total(own) - (own.get(MEANING) ?? 0),
      neighbours: total(around) - total(own),
      // A little for the right day, so that a date alone finds something.
      session: total(sessions.get(line.sessionId)) + (inPeriod ? 0.05 : 0),
      speaker: line.speaker === clues.speaker ? 1.6 : 1,
      date: (inPeriod ? 3 : 1) * (answersWhen(clues.query, line.text) ? 1.5 : 1),
      // BM25 favours short texts, but "Wow!" tells less than a paragraph, and a question less than an answer.
      substance: (Math.min(line.text.length, 400) / 100) ** 0.1 * (/[?？]$/.test(line.text) ? 0.8 : 1),
    };
    for (const signal of without) signals[signal] = OFF[signal];

    const { semantic, keyword, neighbours, session, speaker, date, substance } = signals;
    return { line, signals, score: (semantic + keyword + neighbours + session) * speaker * date * substance };
  });
  return ranked.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || b.line.entry - a.line.entry);
}

function evidenceOf({ matched, lead }: Hit, without: Signal[]): Evidence {
  const evidence = new Map(without.includes("keyword") ? [] : matched);
  return without.includes("semantic") ? evidence : evidence.set(MEANING, lead);
}

/** A word counts once, where it is strongest, so that covering the query beats repeating a part of it. */
function absorb(into: Evidence | undefined, from: Evidence | undefined, share: number): void {
  for (const [word, score] of from ?? []) into?.set(word, Math.max(into.get(word) ?? 0, score * share));
}

function total(evidence: Evidence | undefined): number {
  return sum(evidence?.values() ?? []);
}
