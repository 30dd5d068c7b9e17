/** Gives each session its search index and its user. */
import { ConfigError, type Session, type State } from "@mini-hermes/five-module/layer";
import { formatCount, type MemoryOptions, scopeOf } from "@mini-hermes/memory-rules/parts";
import { sum } from "../bm25.ts";
import { defaultUrl, openDatabase } from "../db/database.ts";
import { type Embedder, embedderName } from "../embedders/embedder.ts";
import { countNewEntries } from "../search/embed-entries.ts";
import { findPartitions } from "../search/partitions.ts";
import {
  type SearchIndex,
  type SearchSettings,
  type StoreOptions,
  searchSettings,
  type UserIndex,
} from "../search/search-index.ts";

export interface Mem0MemoryOptions extends MemoryOptions, StoreOptions {
  /** How long a turn waits for a locked or stalled database before it goes on without memory. Default: 2000. */
  databaseWaitMs?: number;
}

export interface SessionMemory extends UserIndex {
  session: Session;
  now(): number;
  databaseWaitMs: number;
  /** Work that a turn stopped waiting for, and that is still running. */
  unfinished: Set<Promise<unknown>>;
}

export type SessionMemories = ReturnType<typeof sessionMemories>;

/** A write that the turn stopped waiting for keeps trying in the background for this long. */
const OPERATION_TIMEOUT_MS = 60_000;
/** Embedding fewer entries than this is quick, so no progress is shown. */
const MIN_ENTRIES_FOR_PROGRESS = 64;

export function sessionMemories(options: Mem0MemoryOptions) {
  const { now = Date.now, databaseWaitMs = 2000 } = options;
  const settingsByUrl = new Map<string, SearchSettings>();
  // A child agent has its parent's State object, so it uses its parent's database.
  const opened = new WeakMap<State, Pick<SessionMemory, "index" | "unfinished">>();

  function open(session: Session) {
    if (!(databaseWaitMs >= 0)) {
      throw new ConfigError(`databaseWaitMs is ${databaseWaitMs}. Give a number of milliseconds.`);
    }
    const url = options.url || defaultUrl(session.home);
    const settings = settingsByUrl.get(url) ?? searchSettings(options);
    settingsByUrl.set(url, settings);
    const index = { ...settings, db: openDatabase(url, OPERATION_TIMEOUT_MS, settings), ...reportTo(session) };
    const parts = { index, unfinished: new Set<Promise<unknown>>() };
    opened.set(session.state, parts);
    return parts;
  }

  function of(session: Session): SessionMemory {
    const parts = opened.get(session.state) ?? open(session);
    return { ...parts, ...scopeOf(session, options), session, now, databaseWaitMs };
  }

  return { open, of };
}

export async function describeStore({ userId, project, index }: SessionMemory, embedder?: Embedder): Promise<string> {
  const lines = await findPartitions(index.db, userId, "lines", project);
  const store = `${formatCount(sum(lines.map(({ size }) => size)), "line")} of conversation in ${index.db.name}.`;
  if (!embedder) return `${store} Semantic search is off because no embedder is set. Keyword and entity search are on.`;

  const facts = await findPartitions(index.db, userId, "facts", project);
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
