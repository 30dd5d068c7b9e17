/** Gives each session its search index and its user, and closes the database after the last session has ended. */
import { ConfigError, type Session } from "@mini-hermes/five-module/layer";
import { formatCount, type MemoryOptions, scopeOf } from "@mini-hermes/memory-rules/parts";
import { sum } from "../bm25.ts";
import { defaultUrl } from "../db/database.ts";
import { type WatchedDatabase, watchDatabase } from "../db/watch.ts";
import { type Embedder, embedderName } from "../embedders/embedder.ts";
import { countNewEntries } from "../search/embed-entries.ts";
import { findPartitions } from "../search/partitions.ts";
import { openSearchIndex, type SearchIndex, type StoreOptions } from "../search/search-index.ts";

export interface Mem0MemoryOptions extends MemoryOptions, StoreOptions {
  /** How long a turn waits for a locked or stalled database before it goes on without memory. Default: 2000. */
  databaseWaitMs?: number;
}

export interface SessionMemory {
  session: Session;
  userId: string;
  /** The session's project. If it has none, this is undefined, and all of the user's projects are searched. */
  projects: [string] | undefined;
  index: SearchIndex & { db: WatchedDatabase };
  now(): number;
  databaseWaitMs: number;
  /** Work that a turn stopped waiting for, and that is still running. */
  unfinished: Set<Promise<unknown>>;
}

export interface SessionMemories {
  of(session: Session): SessionMemory;
  open(session: Session): void;
  close(session: Session): Promise<void>;
}

/** A write that the turn stopped waiting for keeps trying in the background for this long. */
const OPERATION_TIMEOUT_MS = 60_000;
/** Embedding fewer entries than this is quick, so no progress is shown. */
const MIN_ENTRIES_FOR_PROGRESS = 64;

export function sessionMemories(options: Mem0MemoryOptions): SessionMemories {
  const { now = Date.now, databaseWaitMs = 2000 } = options;
  const indexesByUrl = new Map<string, ReturnType<typeof openSearchIndex>>();
  const memories = new WeakMap<Session, SessionMemory>();
  const openSessions = new Set<Session>();

  function create(session: Session): SessionMemory {
    if (!(databaseWaitMs >= 0)) {
      throw new ConfigError(`databaseWaitMs is ${databaseWaitMs}. Give a number of milliseconds.`);
    }
    const url = options.url || defaultUrl(session.home);
    const shared = indexesByUrl.get(url) ?? openSearchIndex(url, options, OPERATION_TIMEOUT_MS);
    indexesByUrl.set(url, shared);
    const index = { ...shared, db: watchDatabase(shared.db), ...reportTo(session) };
    const { userId, project } = scopeOf(session, options);
    const projects: SessionMemory["projects"] = project === undefined ? undefined : [project];
    return { session, userId, projects, index, now, databaseWaitMs, unfinished: new Set() };
  }

  return {
    of(session) {
      const memory = memories.get(session) ?? create(session);
      memories.set(session, memory);
      return memory;
    },
    open(session) {
      memories.delete(session);
      openSessions.add(session);
    },
    async close(session) {
      openSessions.delete(session);
      if (openSessions.size) return;
      for (const { db } of indexesByUrl.values()) await db.close();
    },
  };
}

export async function describeStore({ userId, projects, index }: SessionMemory, embedder?: Embedder): Promise<string> {
  const lines = await findPartitions(index.db, userId, "lines", projects);
  const store = `${formatCount(sum(lines.map(({ size }) => size)), "line")} of conversation in ${index.db.name}.`;
  if (!embedder) return `${store} Semantic search is off because no embedder is set. Keyword and entity search are on.`;

  const facts = await findPartitions(index.db, userId, "facts", projects && ["", ...projects]);
  const waiting = await countNewEntries(index, [...lines, ...facts]);
  const backlog = waiting ? ` (${waiting} still to index)` : "";
  return `${store} Semantic search is on, with ${embedderName(embedder)}${backlog}.`;
}

function reportTo(session: Session): Pick<SearchIndex, "notice" | "onProgress"> {
  let lastNotice = "";
  let lastQuarter = -1;
  return {
    notice(text) {
      // An embedder that is down fails twice in every turn, and the person needs to be told only once.
      if (text !== lastNotice) session.notice(text);
      lastNotice = text;
    },
    onProgress({ done, total }) {
      const quarter = Math.floor((4 * done) / total);
      const isWorthShowing = total >= MIN_ENTRIES_FOR_PROGRESS && quarter !== lastQuarter;
      if (isWorthShowing) session.notice(`Indexing memory: ${done} of ${total}.`);
      lastQuarter = done === total ? -1 : quarter;
    },
  };
}
