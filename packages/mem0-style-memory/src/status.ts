/** What the person is told about the store and its index. */
import type { Session } from "@mini-hermes/five-module/layer";
import { count } from "@mini-hermes/memory-rules/parts";
import { sql } from "./db/sql.ts";
import type { Visit } from "./earlier-sessions.ts";
import { type Embedder, nameOf } from "./embedders/embedder.ts";
import type { Listener } from "./search/semantic.ts";
import { findShelves } from "./search/shelves.ts";

/** A turn's few lines are embedded without comment. */
const WORTH_A_WORD = 64;

const lastNotice = new WeakMap<Session, string>();

export async function describeStore({ library: { db }, session, userId }: Visit, embedder?: Embedder): Promise<string> {
  const lines = await findShelves(db, userId, "lines", [session.root]);
  const store = `${count(lines[0]?.size ?? 0, "line")} of conversation in ${db.name}.`;
  if (!embedder) return `${store} Semantic search is off, as no embedder is set; keywords and entities are on.`;

  const shelves = [...lines, ...(await findShelves(db, userId, "facts", ["", session.root]))].map(({ id }) => id);
  const [{ waiting = 0 } = {}] = await db.all<{ waiting: number }>(
    sql`SELECT COUNT(*) AS waiting FROM memory_entries WHERE shelf ${shelves} AND waiting = 1`,
  );
  return `${store} Semantic search is on, with ${nameOf(embedder)}${waiting ? ` (${waiting} still to index)` : ""}.`;
}

export function listenerFor(session: Session, signal: AbortSignal | undefined): Listener {
  let quarter = -1;
  return {
    signal,
    notice(text) {
      // An embedder that is down fails for facts and for lines, in every turn.
      if (lastNotice.get(session) !== text) session.notice(text);
      lastNotice.set(session, text);
    },
    progress({ done, total }) {
      const reached = Math.floor((4 * done) / total);
      if (total >= WORTH_A_WORD && reached !== quarter) session.notice(`Indexing memory: ${done} of ${total}.`);
      quarter = reached;
    },
  };
}
