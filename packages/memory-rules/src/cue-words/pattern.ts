/** What a table of cues is made of, and the helpers that keep its patterns readable. */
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
  /** The sentence itself says that it lasts ("from now on"), so it counts even in the middle of a story or a task. */
  isExplicit?: boolean;
}

/** Rows that share a type and its exceptions. Each row is written as an example, followed by its pattern. */
export function cues(
  type: SentenceType,
  rows: Record<string, RegExp>,
  shared: Pick<Cue, "unless" | "isExplicit"> = {},
): Cue[] {
  return Object.entries(rows).map(([example, match]) => ({ type, example, match, ...shared }));
}

/** A case-insensitive regular expression that may span lines and include others. Line breaks and indents are ignored. */
export function pattern(parts: TemplateStringsArray, ...included: RegExp[]): RegExp {
  return new RegExp(join(parts.raw, included).replace(/\n */g, ""), "i");
}

/** Matches any of the whole English words or phrases in a comma-separated list. */
export function anyOf(parts: TemplateStringsArray, ...included: RegExp[]): RegExp {
  return new RegExp(String.raw`\b(?:${alternatives(parts, included, /,\s+/g)})(?!\w)`, "i");
}

/** Matches any of the Chinese words or phrases in a space-separated list. */
export function anyWord(parts: TemplateStringsArray, ...included: RegExp[]): RegExp {
  return new RegExp(alternatives(parts, included, /\s+/g), "i");
}

/** Matches wherever one of the patterns does. */
export function either(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "i");
}

function alternatives(parts: TemplateStringsArray, included: RegExp[], separator: RegExp): string {
  const separated = parts.raw.map((part) => part.replace(separator, "|"));
  return join(separated, included).replace(/^[|\s]+|[|\s]+$/g, "");
}

function join(raw: readonly string[], included: RegExp[]): string {
  return String.raw({ raw }, ...included.map(({ source }) => `(?:${source})`));
}
