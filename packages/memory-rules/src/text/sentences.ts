/** A plain sentence splitter, for English and Chinese. */

// A full stop ends a sentence only before a space, so 3.14 and index.ts stay whole.
const BREAK = /(?<=[。！？；])(?![。！？；”」])|(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|Mr|Mrs|Ms|Dr|Prof|St)\.)\s+|[\r\n]+/;
const BULLET = /^(?:[-*•]|\d{1,2}[.)])[ \t]+/gm;

export function sentences(text: string): string[] {
  return text
    .replace(BULLET, "")
    .split(BREAK)
    .map((sentence) => sentence.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}
