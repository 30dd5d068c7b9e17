/**
 * A line of conversation rarely stands alone. "Since March" answers the question before it, and shares no word with
 * a search for it. So a line is also scored by what surrounds it, by who said it, and by when.
 */
import { keywords } from "@mini-hermes/memory-rules/parts";
import type { Period } from "./dates.ts";
import { type Hit, type Signals, sum } from "./hybrid.ts";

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
export interface LineSignals extends Omit<Signals, "entity"> {
  neighbours: number;
  session: number;
  speaker: number;
  date: number;
  substance: number;
}

export type Signal = keyof LineSignals;

/** How much of a neighbour's match carries over, by its distance. */
const REACH = new Map([
  [-2, 0.5],
  [-1, 0.5],
  [1, 0.5],
  [2, 0.3],
]);
/** The line after a question is its answer. */
const FROM_QUESTION = 0.9;
const ASKS_WHEN = /^when\b|\bhow long\b|\b(?:what|which) (?:date|day|month|year|time)\b|什么时候|多久|哪[天年]/i;
const TELLS_WHEN =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this) (?:night|week|weekend|month|year|summer|winter|spring|fall|autumn)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:days|weeks|months|years)|(?:19|20)\d\d)\b|[昨今明前去][天年]|[上下]个?[周月]|\d ?[月日号年]/i;

export function rankLines(query: string, lines: StoredLine[], hits: Hit[], periods: Period[], without: Signal[] = []) {
  const named = namedSpeakers(query, lines);
  // A speaker's name mostly turns up in the other speaker's greetings.
  const names = new Set(without.includes("speaker") ? [] : named.flatMap(keywords));
  const hitOf = new Map(hits.map((hit) => [hit.entry, evidence(hit, names, without)]));
  const lineAt = new Map(lines.map((line) => [`${line.position} ${line.sessionId}`, line]));
  const inSession = new Map<string, Map<string, number>>();
  const bestInSession = new Map<string, number>();
  for (const { sessionId, entry } of lines) {
    inSession.set(sessionId, strongest(inSession.get(sessionId) ?? new Map(), hitOf.get(entry), 1));
    bestInSession.set(sessionId, Math.max(bestInSession.get(sessionId) ?? 0, sum(hitOf.get(entry)?.values() ?? [])));
  }

  const ranked = lines.map((line) => {
    const own = hitOf.get(line.entry) ?? new Map<string, number>();
    const around = new Map(own);
    let total = 0;
    for (const [offset, share] of REACH) {
      const other = lineAt.get(`${line.position + offset} ${line.sessionId}`);
      const weight = offset === -1 && /[?？]/.test(other?.text ?? "") ? FROM_QUESTION : share;
      if (other) strongest(around, hitOf.get(other.entry), weight);
      if (other) total += weight * sum(hitOf.get(other.entry)?.values() ?? []);
    }
    const inPeriod = periods.some(({ from, to }) => from <= line.at && line.at < to);
    const signals: LineSignals = {
      semantic: own.get(MEANING) ?? 0,
      keyword: sum(own.values()) - (own.get(MEANING) ?? 0),
      neighbours: sum(around.values()) - sum(own.values()) + 0 * total,
      session:
        0.4 * sum(inSession.get(line.sessionId)?.values() ?? []) +
        0 * (bestInSession.get(line.sessionId) ?? 0) +
        (inPeriod ? 0.05 : 0),
      speaker: named.length === 1 && named[0] === line.speaker ? 2 : 1,
      date: (inPeriod ? 3 : 1) * (ASKS_WHEN.test(query) && TELLS_WHEN.test(line.text) ? 1.5 : 1),
      substance: (Math.min(line.text.length, 400) / 100) ** 0.2 * (/[?？]$/.test(line.text) ? 1 : 1),
    };
    for (const off of without) signals[off] = ["speaker", "date", "substance"].includes(off) ? 1 : 0;
    const { semantic, keyword, neighbours, session, speaker, date, substance } = signals;
    return {
      line,
      signals,
      similarity: hits.find(({ entry }) => entry === line.entry)?.signals.semantic ?? 0,
      score: (semantic + keyword + neighbours + session) * speaker * date * substance,
    };
  });
  return ranked.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || b.line.entry - a.line.entry);
}

const MEANING = " meaning";

/** What speaks for a line, word by word. Its meaning counts as one more word. */
function evidence({ matched, signals }: Hit, names: Set<string>, without: Signal[]): Map<string, number> {
  const found = new Map([...matched].map(([word, share]) => [word, names.has(word) ? share * 0.1 : share]));
  if (signals.semantic && !without.includes("semantic")) found.set(MEANING, 1 * Math.max(0, signals.semantic - 0.2));
  return found;
}

/** A word counts once, where it is strongest, so that covering the query beats repeating a part of it. */
function strongest(best: Map<string, number>, other: Map<string, number> | undefined, weight: number) {
  for (const [word, share] of other ?? []) best.set(word, Math.max(best.get(word) ?? 0, share * weight));
  return best;
}

function namedSpeakers(query: string, lines: StoredLine[]): string[] {
  const asked = new Set(keywords(query.slice(0, 2000)));
  const speakers = [...new Set(lines.map(({ speaker }) => speaker))];
  return speakers.filter((speaker) => asked.has(keywords(speaker)[0] ?? ""));
}
