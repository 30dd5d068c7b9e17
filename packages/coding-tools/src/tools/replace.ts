/**
 * The heart of `edit`: replace one exact, unique match, and leave every other byte alone.
 *
 * Exact, because a fuzzy match can change the wrong lines and report success. The one thing forgiven is the
 * line ending, which a model cannot see.
 */
import { nearestLines } from "./nearest-lines.ts";

const LINE_END = /\r\n?|\n/;

export function replaceOnce(text: string, oldText: string, newText: string, mask: (text: string) => string): string {
  const [plain, from, to] = [withLf(text), withLf(oldText), withLf(newText)];
  if (from === to) throw new Error("old_text and new_text are the same, so there is nothing to change.");

  const at = plain.indexOf(from);
  if (at < 0) throw new Error(`old_text was not found. ${nearestLines(mask(plain), from)}`);
  if (plain.includes(from, at + 1)) {
    throw new Error(`old_text matches at lines ${matchingLines(plain, from)}. Include more of the text around it.`);
  }

  // Only the part that differs is written, so the lines around it keep their own endings.
  const { head, tail } = sharedEnds(from, to);
  const start = offsetIn(text, at + head);
  const end = offsetIn(text, at + from.length - tail);
  const middle = to.slice(head, to.length - tail).replaceAll("\n", lineEndingAt(text, start));
  return text.slice(0, start) + middle + text.slice(end);
}

export function withLf(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

function sharedEnds(a: string, b: string): { head: number; tail: number } {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return { head, tail };
}

/** Turns an offset in `withLf(text)` into one in `text`. */
function offsetIn(text: string, plainOffset: number): number {
  let offset = 0;
  for (let count = 0; count < plainOffset; count++) offset += text.startsWith("\r\n", offset) ? 2 : 1;
  return offset;
}

/** That line's own ending; a last line without one takes the first line's. */
function lineEndingAt(text: string, offset: number): string {
  return (text.slice(offset).match(LINE_END) ?? text.match(LINE_END))?.[0] ?? "\n";
}

function matchingLines(text: string, part: string): string {
  const lines: (number | string)[] = [];
  for (let at = text.indexOf(part); at >= 0 && lines.length <= 5; at = text.indexOf(part, at + 1)) {
    lines.push(lines.length < 5 ? text.slice(0, at).split("\n").length : "…");
  }
  return lines.join(", ");
}
