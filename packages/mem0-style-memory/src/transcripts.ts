/** Extraction keeps what seemed to matter at the time. Transcripts keep all that was said, for when it guessed wrong. */
import { maskSecrets } from "@mini-hermes/memory-rules/parts";
import { sql } from "./db/sql.ts";
import { rankLines, type Signal, type StoredLine } from "./search/context.ts";
import { periodsIn } from "./search/dates.ts";
import { type Library, match } from "./search/hybrid.ts";
import { type Address, addEntry, findShelves, removeEntry, type Shelf } from "./search/shelves.ts";
import { speakersIn, withoutNames } from "./search/speakers.ts";

export type NewLine = Pick<StoredLine, "id" | "speaker" | "text" | "at">;

export interface LineQuery {
  limit: number;
  now: number;
  /** Sessions to leave out. */
  except?: string[];
  without?: Signal[];
}

const POOL = 150;
const COLUMNS = sql`l.entry, l.id, l.session AS "sessionId", l.position, l.speaker, l.at, e.text`;

/** A line whose id the session already has is skipped, so an append can safely be repeated. */
export function appendLines({ db }: Library, address: Address, session: string, lines: NewLine[]): Promise<void> {
  const { userId, kind, project } = address;
  const masked = lines.map((line) => ({ ...line, text: maskSecrets(line.text.replaceAll("\0", "").toWellFormed()) }));

  return db.transaction(userId, async (tx) => {
    const shelves = (await findShelves(tx, userId, kind, [project])).map(({ id }) => id);
    const inSession = sql`FROM memory_lines WHERE user_id = ${userId} AND session = ${session} AND shelf ${shelves}`;
    const ids = lines.map(({ id }) => id);
    const seen = new Set((await tx.all<{ id: string }>(sql`SELECT id ${inSession} AND id ${ids}`)).map(({ id }) => id));
    let [{ position = 0 } = {}] = await tx.all<{ position: number }>(sql`SELECT COUNT(*) AS position ${inSession}`);

    for (const { id, speaker, text, at } of masked) {
      if (seen.has(id)) continue;
      seen.add(id);
      const { shelf, entry } = await addEntry(tx, address, text);
      await tx.all(sql`
        INSERT INTO memory_lines (entry, user_id, shelf, session, id, position, speaker, at)
        VALUES (${entry}, ${userId}, ${shelf}, ${session}, ${id}, ${position++}, ${speaker}, ${at})`);
    }
  });
}

/** The candidates are the lines that match, the two on either side of each, and lines of a day that the query names. */
export async function searchLines(library: Library, query: string, shelves: Shelf[], options: LineQuery) {
  const { db } = library;
  const { limit, now, except = [], without } = options;
  const ids = shelves.map(({ id }) => id);
  if (!ids.length) return [];
  const excluded = sql`SELECT entry FROM memory_lines WHERE shelf ${ids} AND session ${except}`;
  const skip = (await db.all<{ entry: number }>(excluded)).map(({ entry }) => entry);
  const named = without?.includes("speaker") ? [] : await speakersIn(db, query, ids);
  const pool = { limit: Math.max(POOL, limit), skip, meaning: withoutNames(query, named) };
  const hits = await match(library, query, shelves, pool);

  const lines = await db.all<StoredLine>(sql`
    SELECT ${COLUMNS} FROM memory_lines l JOIN memory_entries e ON e.id = l.entry WHERE l.entry IN (
      SELECT near.entry FROM memory_lines hit CROSS JOIN memory_lines near
      WHERE hit.entry ${hits.map(({ entry }) => entry)} AND near.shelf = hit.shelf AND near.session = hit.session
        AND near.position BETWEEN hit.position - 2 AND hit.position + 2)`);

  const periods = without?.includes("date") ? [] : periodsIn(query, now);
  for (const { from, to } of periods) {
    const known = [...skip, ...lines.map(({ entry }) => entry)];
    const dated = await db.all<StoredLine>(sql`
      SELECT ${COLUMNS} FROM memory_lines l JOIN memory_entries e ON e.id = l.entry
      WHERE l.shelf ${ids} AND l.at >= ${from} AND l.at < ${to} AND NOT (l.entry ${known})
      ORDER BY l.at, l.entry LIMIT ${POOL}`);
    lines.push(...dated);
  }
  const clues = { query, periods, speaker: named.length === 1 ? named[0] : undefined };
  const similarity = new Map(hits.map(({ entry, signals }) => [entry, signals.semantic]));
  const best = rankLines(lines, hits, clues, without).slice(0, limit);
  return best.map((found) => ({ ...found, similarity: similarity.get(found.line.entry) ?? 0 }));
}

export async function deleteLines({ db }: Library, userId: string, session: string): Promise<number> {
  const inSession = sql`FROM memory_lines WHERE user_id = ${userId} AND session = ${session}`;
  if (!(await db.all(sql`SELECT 1 ${inSession} LIMIT 1`)).length) return 0;

  const removed = await db.transaction(userId, async (tx) => {
    const rows = await tx.all<{ entry: number }>(sql`DELETE ${inSession} RETURNING entry`);
    for (const { entry } of rows) await removeEntry(tx, entry);
    await tx.all(sql`DELETE FROM memory_shelves WHERE user_id = ${userId} AND kind = 'results' AND size = 0`);
    return rows.length;
  });
  await db.scrub();
  return removed;
}
