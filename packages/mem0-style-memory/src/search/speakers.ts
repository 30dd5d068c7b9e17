/** A query that names a speaker most likely wants that speaker's lines. */
import { keywords } from "@mini-hermes/memory-rules/parts";
import { type Queries, sql } from "../db/sql.ts";

export async function speakersIn(db: Queries, query: string, shelves: number[]): Promise<string[]> {
  const asked = new Set(keywords(query.slice(0, 2000)));
  const rows = await db.all<{ speaker: string }>(sql`SELECT DISTINCT speaker FROM memory_lines WHERE shelf ${shelves}`);
  return rows.map(({ speaker }) => speaker).filter((speaker) => asked.has(keywords(speaker)[0] ?? ""));
}

/** To an embedder, "What did Ann paint?" is closer to "Hi Ann!" than to her own words about a painting. */
export function withoutNames(query: string, speakers: string[]): string {
  // "Assistant" and "tool" are speakers, but also ordinary words.
  const names = speakers.filter((speaker) => !/^[a-z]/.test(speaker));
  const rest = names.reduce((text, name) => text.replaceAll(`${name}'s`, "").replaceAll(name, ""), query);
  return keywords(rest.slice(0, 2000)).length ? rest : query;
}
