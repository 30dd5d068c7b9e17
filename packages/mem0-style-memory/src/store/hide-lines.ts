/** Marks lines that must not come back as if they were still true: those of an undone turn, or of a forgotten fact. */
import type { UndoneWork } from "@mini-hermes/five-module/layer";
import type { Fact } from "@mini-hermes/memory-rules";
import { coverage, keywords } from "@mini-hermes/memory-rules/parts";
import type { Database } from "../db/database.ts";
import { sql } from "../db/sql.ts";
import type { UserIndex } from "../search/search-index.ts";

/** The marks are added to a line's speaker. The first is shown wherever the line is quoted, and the second hides the line. */
export const UNDONE = " (this work was later undone)";
export const FORGOTTEN = " (forgotten)";

const HOUR = 60 * 60 * 1000;

export async function markLinesUndone({ index: { db }, userId }: UserIndex, work: UndoneWork): Promise<void> {
  const { sessionId, since, until = Number.MAX_SAFE_INTEGER } = work;
  const sinceThen = sql`user_id = ${userId} AND session = ${sessionId} AND at >= ${since}`;
  if (!(await db.all(sql`SELECT 1 FROM memory_lines WHERE ${sinceThen} LIMIT 1`)).length) return;
  // A turn's lines are stored when it ends, which can be a moment after `until`. So the first turn is always included.
  await db.transaction(userId, (tx) =>
    tx.all(sql`
      UPDATE memory_lines SET speaker = speaker || ${UNDONE}
      WHERE ${sinceThen} AND speaker NOT LIKE ${`%${UNDONE}%`}
        AND (at <= ${until} OR at = (SELECT MIN(at) FROM memory_lines WHERE ${sinceThen}))`),
  );
}

/**
 * Hides the turn that a fact came from, and any turn that repeats it, such as "Where do I live?" and "In Oslo."
 * Lines of such a turn that share no word with the fact can still be recalled.
 */
export async function hideSources(db: Database, fact: Pick<Fact, "userId" | "text" | "sessions" | "createdAt">) {
  const { userId } = fact;
  type Row = { entry: number; session: string; at: number; text: string };
  const rows = await db.all<Row>(sql`
    SELECT l.entry, l.session, l.at, e.text FROM memory_lines l JOIN memory_entries e ON e.id = l.entry
    WHERE l.entry IN (SELECT entry FROM memory_postings
      WHERE shelf IN (SELECT id FROM memory_shelves WHERE user_id = ${userId}) AND term ${keywords(fact.text)})`);

  // The lines of one turn have the same session and time.
  const turns = new Map<string, Row[]>();
  for (const row of rows) {
    const turn = `${row.at} ${row.session}`;
    turns.set(turn, [...(turns.get(turn) ?? []), row]);
  }

  const entries = [...turns.values()].flatMap((lines) => {
    // A fact may reword its source, so there half of its words are enough. An older fact has only its time to go by.
    const isSource = lines.some(
      ({ session, at }) => fact.sessions?.includes(session) ?? Math.abs(at - fact.createdAt) < HOUR,
    );
    const share = coverage(fact.text, lines.map(({ text }) => text).join("\n"));
    return share >= (isSource ? 0.5 : 0.75) ? lines.map(({ entry }) => entry) : [];
  });
  if (!entries.length) return;
  await db.transaction(userId, (tx) =>
    tx.all(sql`
      UPDATE memory_lines SET speaker = speaker || ${FORGOTTEN}
      WHERE entry ${entries} AND speaker NOT LIKE ${`%${FORGOTTEN}%`}`),
  );
}
