/** A fact before the rules have seen it, and after. Times are milliseconds since 1970. */

export const KINDS = [
  "identity",
  "constraint",
  "decision",
  "preference",
  "fact",
  "procedure",
  "event",
  "task",
  "chat",
  "workspace",
  "other",
] as const;

export type Kind = (typeof KINDS)[number];

// #region candidate
/** Labelled text. A model or cue words may choose these labels, but there is no label for the tier. */
export interface Candidate {
  text: string;
  kind: Kind;
  about: "user" | "project";
  /** Whether the user said it. Anything else, such as a tool result or a file, is untrusted. */
  source: "user" | "untrusted";
  /** The user asked for it to be kept. */
  asked: boolean;
  /** When it says that it stops being true. */
  until?: number;
}

/** In every prompt; found by search; found by search until it expires; kept only to be explained. */
export const TIERS = ["resident", "retrieved", "temporary", "archived"] as const;
// #endregion candidate

export type Tier = (typeof TIERS)[number];

export interface Placement {
  tier: Tier;
  expiresAt?: number;
}

export interface Fact extends Omit<Candidate, "about">, Placement {
  id: string;
  userId: string;
  /** The project that it stays with. Empty for a fact about the user, which follows the user. */
  project: string;
  createdAt: number;
  updatedAt: number;
  /** A recall is `spent` once it has helped to move the fact. */
  recalls: { session: string; at: number; spent?: boolean }[];
  history: Change[];
}

/** One move of a fact, and the rule that made it. */
export interface Change {
  at: number;
  rule: string;
  tier: Tier;
  text: string;
  /** The text that a correction replaced. */
  previous?: string;
}

/** Whose facts, seen from where. It comes from the host program, never from a model. */
export interface Scope {
  userId: string;
  project: string;
}

export const DAY = 24 * 60 * 60 * 1000;
