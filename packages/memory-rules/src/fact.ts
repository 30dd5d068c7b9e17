/**
 * What memory is made of. A `Candidate` is a labelled sentence that the rules have not seen yet. A `Fact` is a
 * candidate that they have stored. All times are milliseconds since 1970.
 */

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
/** These labels come from a model, or from the form of the sentence. The tier is not a label: only the rules choose it. */
export interface Candidate {
  text: string;
  kind: Kind;
  /** A fact about the user applies in every project. Any other stays in the project where it was said. */
  about: "user" | "project";
  /** Whether the user said it. Anything else, such as a tool result or a file, is untrusted. */
  source: "user" | "untrusted";
  /** The user asked for it to be kept. */
  asked: boolean;
  /** When it stops being true, if the text says so. */
  until?: number;
  /** Words that seem to give an end but could not be read as a date, such as "until Easter". */
  unreadDate?: string;
  /** Whether it holds the value of a credential. Only a model can say that it does not. */
  secret?: boolean;
}

/**
 * A resident fact is in every system prompt. A retrieved fact is found by search, and so is a temporary fact until
 * it expires. An archived fact is never shown to the model, and is kept so that the user can see what happened to it.
 */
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
  /** The project that it belongs to. It is empty for a fact about the user, which applies in every project. */
  project: string;
  createdAt: number;
  updatedAt: number;
  /** The sessions that recalled it. When the fact changes tier, they are marked `spent` and cannot promote it again. */
  recalls: { session: string; at: number; spent?: boolean }[];
  history: Change[];
  /** The sessions in which the user said it. */
  sessions?: string[];
}

/** One entry in a fact's history: the tier and text that it got, and the rule that decided. */
export interface Change {
  at: number;
  rule: string;
  tier: Tier;
  text: string;
  /** The text that a correction replaced. */
  previous?: string;
}

/** The user and the project whose facts may be read. The host program sets it, and a model never can. */
export interface Scope {
  userId: string;
  /** Without a project, the user's facts from every project are read. */
  project?: string;
}

export const DAY = 24 * 60 * 60 * 1000;

/** One model call: text goes in, and text comes out. */
export type Ask = (prompt: string) => Promise<string>;
