/** What `openMemory` takes and gives. Times come back as ISO 8601 text. */
import type { ModelOptions } from "@mini-hermes/five-module";
import type { Kind, Outcome, Tier } from "@mini-hermes/memory-rules";
import type { StoreOptions } from "./library.ts";
import type { LineSignals, Signal } from "./search/context.ts";
import type { Signals } from "./search/hybrid.ts";

export interface OpenMemoryOptions extends StoreOptions {
  /** Extracts and reconciles facts: the same settings as an agent's, or a function. Without one, cue words extract. */
  model?: ModelOptions | ((prompt: string) => Promise<string>);
  /** Characters of resident facts, for a user and again for each project. Default: 1200. */
  budget?: number;
  /** The clock. Default: `Date.now`. */
  now?(): number;
  /** Hears of expiry, of a change of embedder, and of an embedder that fails. */
  onNotice?(text: string): void;
  /** Hears how far embedding has come. */
  onProgress?(progress: { done: number; total: number }): void;
}

export interface Owner {
  userId: string;
  /** Writing: the project that facts about a project stay with. Reading: leaves out other projects. */
  project?: string;
}

/** With a `userId`, another user's fact is as good as missing. Pass it whenever the id comes from outside. */
type Guard = { userId: string };

export interface Memory {
  /** Learns from the user's words. With `infer: false`, stores the text, or each message, as one fact. */
  add(input: string | ChatMessage[], options: Owner & { infer?: boolean }): Promise<{ results: Written[] }>;
  /** `topK` is 10 by default. With a `sessionId`, good matches count as recalled in that session, towards promotion. */
  search(
    query: string,
    options: Owner & { topK?: number; sessionId?: string },
  ): Promise<Results<Item & Scored<Signals>>>;
  get(id: string, guard?: Guard): Promise<Item | null>;
  /** Oldest first. Archived facts are left out unless asked for. */
  getAll(options: Owner & { archived?: boolean }): Promise<{ results: Item[] }>;
  /** Throws if there is no such fact, or if the rules refuse the text. */
  update(id: string, text: string, guard?: Guard): Promise<Item>;
  /** Erases the fact and its history. Says whether there was one. */
  delete(id: string, guard?: Guard): Promise<boolean>;
  history(id: string, guard?: Guard): Promise<HistoryEntry[]>;
  transcripts: Transcripts;
  close(): Promise<void>;
}

export interface Transcripts {
  /** In the order in which they were said. An id that the session already has is skipped. */
  append(lines: Line[], options: Owner & { sessionId: string }): Promise<void>;
  /** `without` turns signals off, to see what each adds. */
  search(query: string, options: Owner & { topK?: number; without?: Signal[] }): Promise<Results<FoundLine>>;
  /** Says how many lines the session had. */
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
  /** MOVE is a change of tier that time or use brought about. */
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
  /** Present when something fell short, such as an embedder that did not answer. */
  warnings?: string[];
}
