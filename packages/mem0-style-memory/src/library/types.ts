/** The options and results of `openMemory`. Times are returned as ISO 8601 text. */
import type { ModelOptions } from "@mini-hermes/five-module";
import type { Kind, Outcome, Tier } from "@mini-hermes/memory-rules";
import type { Signals } from "../hybrid-search.ts";
import type { LineSignals, Signal } from "../ranking/rank-lines.ts";
import type { StoreOptions } from "../search/search-index.ts";

export interface OpenMemoryOptions extends StoreOptions {
  /** The model that extracts and reconciles facts: an agent's model settings, or a function. Without one, only
   * requests and a few plain forms such as "I live in" are kept, and nothing is reconciled. */
  model?: ModelOptions | ((prompt: string) => Promise<string>);
  /** Characters of resident facts, for a user and again for each project. Default: 1200. */
  budget?: number;
  /** The clock. Default: `Date.now`. */
  now?(): number;
  /** Called when a fact expires, when the embedder changes or fails, and when deleted text cannot be erased yet. */
  onNotice?(text: string): void;
  /** Called after each batch of texts is embedded. */
  onProgress?(progress: { done: number; total: number }): void;
}

export interface Owner {
  userId: string;
  /** When writing, facts about a project are stored under this one. When reading, other projects are left out. */
  project?: string;
}

/** With a `userId`, another user's fact is treated as missing. Pass it whenever the id comes from a user. */
type OwnerCheck = { userId: string };

export interface AddOptions {
  infer?: boolean;
  /** With `infer: false`, set this to false for text that only talks about passwords or keys, such as a handbook. */
  secret?: boolean;
}

export interface Memory {
  /** Learns from the user's words. With `infer: false`, stores the text, or each message, as one fact. */
  add(input: string | ChatMessage[], options: Owner & AddOptions): Promise<{ results: Written[] }>;
  /** `topK` is 10 by default. With a `sessionId`, good matches count as recalled in that session, towards promotion. */
  search(
    query: string,
    options: Owner & { topK?: number; sessionId?: string },
  ): Promise<Results<Item & Scored<Signals>>>;
  get(id: string, owner?: OwnerCheck): Promise<Item | null>;
  /** Oldest first. Archived facts are left out unless asked for. */
  getAll(options: Owner & { archived?: boolean }): Promise<{ results: Item[] }>;
  /** Throws if there is no such fact, or if the rules refuse the text. */
  update(id: string, text: string, owner?: OwnerCheck): Promise<Item>;
  /** Erases the fact and its history. Returns false if there was no such fact. */
  delete(id: string, owner?: OwnerCheck): Promise<boolean>;
  history(id: string, owner?: OwnerCheck): Promise<HistoryEntry[]>;
  transcripts: Transcripts;
  close(): Promise<void>;
}

export interface Transcripts {
  /** Give the lines in the order in which they were said. An id that the session already has is skipped. */
  append(lines: Line[], options: Owner & { sessionId: string }): Promise<void>;
  /** `without` turns signals off, to see what each adds. */
  search(query: string, options: Owner & { topK?: number; without?: Signal[] }): Promise<Results<FoundLine>>;
  /** Erases the session's lines, and returns how many there were. */
  delete(options: { userId: string; sessionId: string }): Promise<number>;
}

export interface ChatMessage {
  role: string;
  content?: string | { type: string; text?: string }[] | null;
  /** Set on a note, which is not the user's words. */
  origin?: string;
}

export interface Item {
  id: string;
  memory: string;
  userId: string;
  /** Empty for a fact about the user. */
  project: string;
  kind: Kind;
  tier: Tier;
  source: "user" | "untrusted";
  createdAt: string;
  updatedAt: string;
  expiresAt?: string;
}

export interface Written {
  event: Outcome["event"];
  /** Missing when the rules refused it. */
  id?: string;
  memory: string;
  rule?: string;
}

export interface HistoryEntry {
  /** MOVE is a change of tier caused by time or by use. */
  event: "ADD" | "UPDATE" | "DELETE" | "MOVE";
  rule: string;
  tier: Tier;
  memory: string;
  previous?: string;
  at: string;
}

export interface Line {
  /** Default: a new one. */
  id?: string;
  speaker: string;
  text: string;
  /** Default: now. */
  at?: Date | number | string;
}

export interface FoundLine extends Scored<LineSignals> {
  id: string;
  sessionId: string;
  speaker: string;
  text: string;
  at: string;
}

interface Scored<Parts> {
  score: number;
  signals: Parts;
}

interface Results<T> {
  results: T[];
  /** Present when part of the search failed, for example because the embedder did not answer. */
  warnings?: string[];
}
