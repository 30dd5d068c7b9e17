/** A plain sentence splitter, for English and Chinese. */

// A full stop ends a sentence only before a space, so 3.14 and index.ts stay whole.
const BREAK = /(?<=[。！？；])(?![。！？；”」])|(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|Mr|Mrs|Ms|Dr|Prof|St)\.)\s+|[\r\n]+/;
// These may also end a sentence, so what follows them decides: "Jan. 20", "the U.S. and".
const GOES_ON =
  /(?<=\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.) \d|(?<=\b[A-Za-z]\.[A-Za-z]\.|\betc\.) [a-z]/;
const BOUNDARY = new RegExp(`(?!${GOES_ON.source})(?:${BREAK.source})`);
const BULLET = /^(?:[-*•]|\d{1,2}[.)])[ \t]+/gm;

export function sentences(text: string): string[] {
  return text
    .replace(BULLET, "")
    .split(BOUNDARY)
    .map((sentence) => sentence.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}
