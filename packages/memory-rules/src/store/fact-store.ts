/** The interface between the rules and the place where facts are kept: a file in step 6, and a database in step 7. */
import type { Ask, Fact, Scope, Tier } from "../fact.ts";
import type { Proposal } from "../lifecycle.ts";

export interface FactStore {
  /** Oldest first. */
  read(where: Where): Promise<Fact[]>;
  /** Reads, then saves the facts that `decide` returns, as one transaction. */
  change(where: Where, decide: (facts: Fact[]) => Fact[]): Promise<Fact[]>;
  /** Best first. Archived facts are never found. */
  search(query: string, scope: Scope, limit: number): Promise<Found[]>;
  /** Removes the fact and its history completely. */
  erase(userId: string, id: string): Promise<void>;
  /** The user's queued messages. If `edit` is given, it first changes them in one transaction. */
  inbox(userId: string, edit?: (jobs: Job[]) => Job[]): Promise<Job[]>;

  // Step 7's store can do three more things.
  /** Says which known facts the new ones replace. `storedIds` are new facts that have been saved already. */
  reconcile?(scope: Scope, facts: Proposal[], storedIds: string[], ask: Ask): Promise<Proposal[]>;
  /** Lines of past conversations, for the `recall` tool. */
  searchConversations?(query: string): Promise<string[]>;
  /** Stops the recall of the lines that a fact came from. */
  hideSources?(fact: Pick<Fact, "userId" | "text" | "sessions" | "createdAt">): Promise<void>;
}

export interface Where {
  userId: string;
  /** The user's own facts and this project's. Default: those of every project. */
  project?: string;
  tier?: Tier;
  /** Facts that expire by this time. */
  dueBy?: number;
  /** Facts that have one of these ids, or repeat one of these texts. */
  among?: { ids?: string[]; texts?: string[] };
  /** At most this many, the newest. */
  last?: number;
}

export interface Found {
  fact: Fact;
  score: number;
  /** Whether it matches well enough to be recalled automatically. */
  relevant: boolean;
}

/** The user's words, waiting for a model to read them. */
export interface Job {
  id: string;
  project: string;
  session: string;
  at: number;
  said: string;
  /** Facts that were stored at once, and have not been compared with older ones yet. */
  stored: string[];
  attempts: number;
  /** One process is working on it, so others leave it alone until this time. */
  takenUntil?: number;
}
