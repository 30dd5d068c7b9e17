/** The port between the rules and a place to keep facts. Step 6 puts a file behind it, and step 7 a database. */
import type { Fact, Scope, Tier } from "../fact.ts";

export interface FactStore {
  /** Oldest first. */
  read(where: Where): Promise<Fact[]>;
  /** Reads, then saves the facts that `decide` returns, as one transaction. */
  change(where: Where, decide: (facts: Fact[]) => Fact[]): Promise<Fact[]>;
  /** Best first. Archived facts are never found. */
  search(query: string, scope: Scope, limit: number): Promise<Found[]>;
  /** Leaves no trace of the fact or its history. */
  erase(userId: string, id: string): Promise<void>;
  /** The user's waiting work, after `edit` has changed it in one transaction. */
  inbox(userId: string, edit?: (jobs: Job[]) => Job[]): Promise<Job[]>;
  /** Lets go of what it holds. A later call opens it again. */
  close(): Promise<void>;
}

export interface Where {
  userId: string;
  /** The user's own facts and this project's. Default: those of every project. */
  project?: string;
  tier?: Tier;
  /** Facts that expire by this time. */
  dueBy?: number;
  /** Facts that have one of these ids, or repeat one of these texts. */
  among?: { ids: string[]; texts?: string[] };
  /** At most this many, the newest. */
  last?: number;
}

export interface Found {
  fact: Fact;
  score: number;
  /** Close enough to be shown when nobody asked. */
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
  /** Other processes leave it alone until then. */
  takenUntil?: number;
}
