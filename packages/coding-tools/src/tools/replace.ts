/**
 * The core of `edit`: replace an exact match, and leave every other character as it is.
 *
 * The match is exact because a fuzzy match can change the wrong lines and still report success. Only line endings
 * may differ, because a model cannot see them. After a miss, the error shows the lines that are most alike.
 */
import { limitLines } from "../text.ts";

export interface Replacement {
  old_text: string;
  new_text: string;
  replace_all?: boolean;
}

/** Put `text` in place of the characters from `start` up to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

const MAX_NEAREST_LINES = 20;
/** How alike the nearest lines must be, from 0 to 1. Showing lines that are less alike would mislead the model. */
const MIN_LIKENESS = 0.35;

// #region replace
/** The splices that make this replacement, in order. `mask` hides keys in the lines that an error shows. */
export function findSplices(text: string, replacement: Replacement, mask: (text: string) => string): Splice[] {
  const [plain, from, to] = [withLf(text), withLf(replacement.old_text), withLf(replacement.new_text)];
  if (!from) throw new Error("old_text is empty. To create or replace a whole file, use write.");
  if (from === to) throw new Error("old_text and new_text are the same, so there is nothing to change.");

  const first = plain.indexOf(from);
  if (first < 0) throw new Error(`old_text was not found. ${nearestLines(mask(plain), from)}`);
  if (!replacement.replace_all && plain.includes(from, first + 1)) {
    const advice = "Include more of the text around it, or set replace_all.";
    throw new Error(`old_text matches at lines ${matchingLines(plain, from)}. ${advice}`);
  }

  // Only the part that differs is rewritten, so the lines around it keep their own endings.
  const { head, tail } = sharedEnds(from, to);
  const middle = to.slice(head, to.length - tail);
  const [offsetOf, lineEndingAt] = [offsetsIn(text), lineEndingsIn(text)];
  const splices: Splice[] = [];
  for (let at = first; at >= 0; at = plain.indexOf(from, at + from.length)) {
    const start = offsetOf(at + head);
    const end = offsetOf(at + from.length - tail);
    splices.push({ start, end, text: middle.replaceAll("\n", () => lineEndingAt(start)) });
  }
  return splices;
}
// #endregion replace

function withLf(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** How many characters two texts have in common at their start and at their end. */
function sharedEnds(a: string, b: string): { head: number; tail: number } {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  // An emoji is two UTF-16 units, and two different emoji can share one of them. We never cut between the two.
  if (/[\uD800-\uDBFF]/.test(a[head - 1] ?? "")) head--;
  let tail = 0;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  if (/[\uDC00-\uDFFF]/.test(a[a.length - tail] ?? "")) tail--;
  return { head, tail };
}

/** Converts offsets in `withLf(text)` to offsets in `text`. They must be asked for in rising order. */
function offsetsIn(text: string): (plainOffset: number) => number {
  let [offset, counted] = [0, 0];
  return (plainOffset) => {
    for (; counted < plainOffset; counted++) offset += text.startsWith("\r\n", offset) ? 2 : 1;
    return offset;
  };
}

/** Gives the ending of the line at an offset, asked for in rising order. A last line without one takes the first's. */
function lineEndingsIn(text: string): (offset: number) => string {
  const endings = text.matchAll(/\r\n?|\n/g);
  const first = endings.next().value;
  let next = first;
  return (offset) => {
    while (next && next.index < offset) next = endings.next().value;
    return (next ?? first)?.[0] ?? "\n";
  };
}

function matchingLines(text: string, part: string): string {
  const lines: (number | string)[] = [];
  for (let at = text.indexOf(part); at >= 0 && lines.length <= 5; at = text.indexOf(part, at + 1)) {
    lines.push(lines.length < 5 ? text.slice(0, at).split("\n").length : "…");
  }
  return lines.join(", ");
}

/** Shows the lines that the model probably meant, so that it can try again without reading the file. */
function nearestLines(text: string, wanted: string): string {
  const lines = text.replace(/\n$/, "").split("\n");
  const target = wanted.trim().split("\n").slice(0, MAX_NEAREST_LINES).map(letterPairs);
  const scores = new Float64Array(lines.length);
  for (const [index, line] of lines.entries()) {
    const pairs = letterPairs(line);
    for (const [offset, other] of target.entries()) {
      if (offset <= index) scores[index - offset] = (scores[index - offset] ?? 0) + likeness(pairs, other);
    }
  }

  const best = scores.reduce((a, b) => Math.max(a, b));
  const isAlike = best > 0 && best >= MIN_LIKENESS * target.filter(({ size }) => size).length;
  // A short quotation is not like a long line, even if only its spaces or punctuation differ from a part of that line.
  const letters = lettersOf(wanted.trim().split("\n")[0] ?? "");
  const at = isAlike ? scores.indexOf(best) : lines.findIndex((line) => letters && lettersOf(line).includes(letters));
  if (at < 0) return "Nothing in the file is like it. Read the file again.";

  const first = Math.max(0, at - 1);
  const shown = lines.slice(first, at + target.length + 1);
  const range = shown.length > 1 ? `lines are ${first + 1}-${first + shown.length}` : `line is ${first + 1}`;
  const found = lines.slice(at, at + target.length).join("\n");
  const hints = nameCharacters("The file", found, wanted) + nameCharacters("old_text", wanted, found);
  return `It must match exactly, spaces and tabs too. ${hints}The nearest ${range}:\n${limitLines(shown, MAX_NEAREST_LINES + 2)}`;
}

/** Names the non-ASCII characters that only one text has, because a model cannot tell U+00A0 from a space by sight. */
function nameCharacters(whose: string, text: string, other: string): string {
  // `Lo` holds the scripts that have no letter case, such as Chinese, whose characters do not look like ASCII.
  const unusual = [...new Set(text.match(/[^\p{ASCII}\p{Lo}]/gu))].filter((character) => !other.includes(character));
  const names = unusual.slice(0, 5).map((character) => {
    const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
    if (character === "\u00A0") return `${code} (a no-break space)`;
    return `${code} (${/[\p{Z}\p{C}\p{M}]/u.test(character) ? "a special space or an invisible mark" : character})`;
  });
  return names.length > 0 ? `${whose} has ${names.join(", ")}. ` : "";
}

function lettersOf(text: string): string {
  return text.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "");
}

function letterPairs(line: string): Set<string> {
  const letters = line.slice(0, 200).toLowerCase().replace(/\s+/g, "");
  return new Set(Array.from({ length: letters.length }, (_, index) => letters.slice(index, index + 2)));
}

/** Dice's coefficient: the share of letter pairs that two lines have in common. */
function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}
