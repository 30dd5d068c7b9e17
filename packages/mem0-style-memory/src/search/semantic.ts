/** Search by meaning. It is optional, so when the embedder fails, that is reported and keywords carry on alone. */
import { maskSecrets } from "@mini-hermes/memory-rules/parts";
import { type Database, sql } from "../db/sql.ts";
import type { Embed } from "../embedders/embedder.ts";
import type { Shelf } from "./shelves.ts";
import { shortlister } from "./sketch.ts";
import { catchUp, dropIfChanged, type OnProgress } from "./vectors.ts";

export interface Listener {
  notice(text: string): void;
  progress?: OnProgress;
  signal?: AbortSignal;
}

export interface Semantic {
  /** Embeds the entries that have no vector yet. */
  index(shelves: Shelf[], listener: Listener): Promise<void>;
  /** The cosine similarity of the `limit` entries nearest to the query, and of those in `also`. */
  compare(query: string, shelves: Shelf[], among: Among, listener: Listener): Promise<Map<number, number>>;
}

interface Among {
  limit: number;
  also: number[];
  skip: number[];
}

const SHORTLIST = 400;
/** A search waits this long for the embedder, and then goes on with keywords. */
const QUERY_WAIT_MS = 5000;

export function semanticSearch(db: Database, embed: Embed): Semantic {
  const shortlist = shortlister(db);
  const verified = new Set<number>();
  let latest: { query: string; vector: Float32Array } | undefined;

  async function verify(shelves: Shelf[], { notice, signal }: Listener): Promise<void> {
    for (const shelf of shelves.filter(({ id }) => !verified.has(id))) {
      const changed = await dropIfChanged(db, embed, shelf, signal);
      if (changed) notice(`The embedder has changed, so ${shelf.size} entries will be indexed again.`);
      verified.add(shelf.id);
    }
  }

  async function compare(query: string, shelves: Shelf[], { limit, also, skip }: Among, listener: Listener) {
    await verify(shelves, listener);
    // Facts and transcripts are searched for the same words, one after the other.
    const vector = latest?.query === query ? latest.vector : (await embed([maskSecrets(query)], listener.signal))[0];
    if (!vector) return new Map();
    latest = { query, vector };

    const size = Math.max(SHORTLIST, 2 * limit) + skip.length;
    const lists = db.needsShortlist
      ? await Promise.all(shelves.map((each) => shortlist(each, vector, size)))
      : undefined;
    const where = lists ? sql`entry ${lists.flat()}` : sql`shelf ${shelves.map(({ id }) => id)}`;
    const measure = sql`
      SELECT entry, ${db.distance}(vector, ${vector}) AS distance FROM memory_vectors WHERE dimensions = ${vector.length}`;
    type Row = { entry: number; distance: number | null };
    const rows = [
      ...(await db.all<Row>(sql`
        ${measure} AND ${where} AND NOT (entry ${skip}) ORDER BY distance NULLS LAST, entry DESC LIMIT ${limit}`)),
      ...(await db.all<Row>(sql`${measure} AND entry ${also}`)),
    ];
    return new Map(rows.map(({ entry, distance }) => [entry, 1 - (distance ?? 1) || 0]));
  }

  return {
    index: (shelves, listener) =>
      verify(shelves, listener)
        .then(() => catchUp(db, embed, shelves, listener.progress, listener.signal))
        .catch((error: Error) => {
          if (!listener.signal?.aborted) listener.notice(`Embedding failed, and will be tried again: ${error.message}`);
        }),
    compare: (query, shelves, among, listener) =>
      compare(query, shelves, among, { ...listener, signal: AbortSignal.timeout(QUERY_WAIT_MS) }).catch(
        (error: Error) => {
          listener.notice(`Semantic search failed, so only keywords were used: ${error.message}`);
          return new Map();
        },
      ),
  };
}
