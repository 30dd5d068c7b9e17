/** What a table of cues is made of, and two helpers that keep its long patterns readable. */
import type { Kind } from "../fact.ts";

/** The types of sentence that matter only in the turn in which they are said. */
export const REMARKS = ["question", "order", "this-turn", "problem", "reaction"] as const;

export type SentenceType = Kind | (typeof REMARKS)[number];

/** One row of a table: a sentence has this type if it fits `match` and does not fit `unless`. */
export interface Cue {
  type: SentenceType;
  /** A sentence that this row decides. A test checks each one. */
  example: string;
  match: RegExp;
  unless?: RegExp;
}

/** A case-insensitive regular expression that may span lines and include others. Line breaks and indents are ignored. */
export function pattern(parts: TemplateStringsArray, ...included: RegExp[]): RegExp {
  const source = String.raw(parts, ...included.map(({ source }) => `(?:${source})`));
  return new RegExp(source.replace(/\n */g, ""), "i");
}

/** Matches any of the whole English words or phrases in a comma-separated list. */
export function anyOf(parts: TemplateStringsArray): RegExp {
  const phrases = String.raw(parts).trim().split(/,\s+/);
  return new RegExp(String.raw`\b(?:${phrases.join("|")})(?!\w)`, "i");
}
