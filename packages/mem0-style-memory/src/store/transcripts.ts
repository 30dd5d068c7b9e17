/** Stores and searches transcripts. Extraction keeps only what seemed important at the time; transcripts keep everything. */
import { hideCredentials } from "@mini-hermes/memory-rules/parts";
import { sql } from "../db/sql.ts";
import { hybridSearch } from "../hybrid-search.ts";
import { readClues } from "../ranking/query-clues.ts";
import { rankLines, type Signal, type StoredLine } from "../ranking/rank-lines.ts";
import { addEntry, findPartitions, idsOf, type PartitionKey, removeEntry } from "../search/partitions.ts";
import { eraseDeletedText, type SearchIndex, type UserIndex } from "../search/search-index.ts";
import { FORGOTTEN } from "./hide-lines.ts";

export type NewLine = Pick<StoredLine, "id" | "speaker" | "text" | "at">;

interface LineQuery {
  userId: string;
  kind: PartitionKey["kind"];
  /** Default: all of the user's projects. */
  project?: string;
  limit: number;
  now: number;
  /** Sessions to leave out. */
  exceptSessions?: string[];
  without?: Signal[];
}

const MAX_CANDIDATES = 150;
const SELECT_LINES = sql`
  SELECT l.entry, l.id, l.session AS "sessionId", l.position, l.speaker, l.at, e.text
  FROM memory_lines l JOIN memory_entries e ON e.id = l.entry`;

/** A line whose id the session already has is skipped, so an append can safely be repeated. */
export function appendLines({ db }: SearchIndex, key: PartitionKey, sessionId: string, lines: NewLine[]) {
  const { userId, kind, project } = key;
  const masked = lines.map((line) => ({
    ...line,
    text: hideCredentials(line.text.replaceAll("\0", "").toWellFormed()),
  }));

  return db.transaction(userId, async (tx) => {
    const partitions = idsOf(await findPartitions(tx, userId, kind, project));
    const inSession = sql`FROM memory_lines WHERE user_id = ${userId} AND session = ${sessionId} AND shelf ${partitions}`;
    const known = await tx.all<{ id: string }>(sql`SELECT id ${inSession} AND id ${lines.map(({ id }) => id)}`);
    const seen = new Set(known.map(({ id }) => id));
    const [stored] = await tx.all<{ count: number }>(sql`SELECT COUNT(*) AS count ${inSession}`);
    let position = stored?.count ?? 0;

    for (const { id, speaker, text, at } of masked) {
      if (seen.has(id)) continue;
      seen.add(id);
      const { partition, entry } = await addEntry(tx, key, text);
      await tx.all(sql`
        INSERT INTO memory_lines (entry, user_id, shelf, session, id, position, speaker, at)
        VALUES (${entry}, ${userId}, ${partition}, ${sessionId}, ${id}, ${position++}, ${speaker}, ${at})`);
    }
  });
}

/** The candidates are the lines that match, the two on either side of each, and the lines of a day that the query names. */
export async function searchLines(index: SearchIndex, query: string, options: LineQuery) {
  const { db } = index;
  const { userId, kind, project, limit, now, exceptSessions = [], without = [] } = options;
  const partitions = await findPartitions(db, userId, kind, project);
  const ids = idsOf(partitions);
  if (!ids.length) return [];

  const excluded = sql`SELECT entry FROM memory_lines WHERE shelf ${ids} AND session ${exceptSessions}`;
  const skip = (await db.all<{ entry: number }>(excluded)).map(({ entry }) => entry);
  const rows = await db.all<{ speaker: string }>(sql`SELECT DISTINCT speaker FROM memory_lines WHERE shelf ${ids}`);
  const speakers = without.includes("speaker") ? [] : rows.map(({ speaker }) => speaker);
  const clues = readClues(query, speakers, now);
  if (without.includes("date")) clues.periods = [];

  const candidates = { partitions, limit: Math.max(MAX_CANDIDATES, limit), skip };
  const hits = await hybridSearch(index, query, candidates, clues.textToEmbed);
  const lines = await db.all<StoredLine>(sql`
    ${SELECT_LINES} WHERE l.entry IN (
      SELECT near.entry FROM memory_lines hit CROSS JOIN memory_lines near
      WHERE hit.entry ${hits.map(({ entry }) => entry)} AND near.shelf = hit.shelf AND near.session = hit.session
        AND near.position BETWEEN hit.position - 2 AND hit.position + 2)`);

  for (const { from, to } of clues.periods) {
    const known = [...skip, ...lines.map(({ entry }) => entry)];
    const inPeriod = await db.all<StoredLine>(sql`
      ${SELECT_LINES} WHERE l.shelf ${ids} AND l.at >= ${from} AND l.at < ${to} AND NOT (l.entry ${known})
      ORDER BY l.at, l.entry LIMIT ${MAX_CANDIDATES}`);
    lines.push(...inPeriod);
  }

  const similarities = new Map(hits.map(({ entry, signals }) => [entry, signals.semantic]));
  const visible = lines.filter(({ speaker }) => !speaker.includes(FORGOTTEN));
  const best = rankLines(visible, hits, clues, without).slice(0, limit);
  return best.map(({ line, ...scores }) => {
    // Earlier releases stored lines that name a credential, so those are hidden here too.
    const safe = { ...line, text: hideCredentials(line.text) };
    return { ...scores, line: safe, similarity: similarities.get(line.entry) ?? 0 };
  });
}

/** Erases all lines of a session, and returns how many there were. */
export async function deleteLines({ index, userId }: UserIndex, sessionId: string): Promise<number> {
  const inSession = sql`FROM memory_lines WHERE user_id = ${userId} AND session = ${sessionId}`;
  if (!(await index.db.all(sql`SELECT 1 ${inSession} LIMIT 1`)).length) return 0;

  const count = await index.db.transaction(userId, async (tx) => {
    const rows = await tx.all<{ entry: number }>(sql`DELETE ${inSession} RETURNING entry`);
    for (const { entry } of rows) await removeEntry(tx, entry);
    await tx.all(sql`DELETE FROM memory_shelves WHERE user_id = ${userId} AND kind = 'results' AND size = 0`);
    return rows.length;
  });
  await eraseDeletedText(index);
  return count;
}
