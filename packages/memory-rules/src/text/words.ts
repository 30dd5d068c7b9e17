/**
 * Cuts text in any script into the words that a search compares.
 *
 * Chinese, Japanese and Thai put no spaces between words. Every pair of neighbouring characters stands in for
 * one, which needs no dictionary and cannot miss 广场.
 */
import { stemmer } from "stemmer";
import { IRREGULAR, STOP_WORDS, UNSPACED_STOP_WORDS } from "./word-lists.ts";

// Korean has spaces, but joins its particles to the word before them.
const SCRIPTS = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"];
const UNSPACED = `[ー${SCRIPTS.map((script) => String.raw`\p{Script=${script}}`).join("")}]`;
const RUN = new RegExp(String.raw`(${UNSPACED}+)|(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}]){1,64}`, "gu");

/** What to index. Single characters are there too, so that 猫 is found. */
export function words(text: string): string[] {
  return cut(text, (run) => [...run, ...pairs(run)]);
}

/** What to look for: each word once, without those that only hold a sentence together. */
export function keywords(text: string): string[] {
  const found = cut(text, (run) =>
    run.split(UNSPACED_STOP_WORDS).flatMap((part) => ([...part].length === 1 ? [part] : pairs(part))),
  );
  return [...new Set(found)];
}

/** Texts that differ only in case, spacing or a full stop are exact repeats. */
export function normalise(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[.!。]$/, "");
}

/** For matching cues, whatever a phone or an input method made of the text: I’m is I'm, and ３ is 3. */
export function plainForm(text: string): string {
  return text.normalize("NFKC").replaceAll("’", "'").replace(/\s+/g, " ");
}

/** The share of the keywords of `text` that `source` holds. */
export function coverage(text: string, source: string): number {
  const held = new Set(words(source));
  const wanted = keywords(text);
  return wanted.length && wanted.filter((word) => held.has(word)).length / wanted.length;
}

/** Whether `text` shares enough with `query` to be shown unasked. One word of a long message is chance. */
export function isRelevant(query: string[], text: string): boolean {
  const held = new Set(words(text));
  const shared = query.filter((word) => held.has(word)).length;
  if (shared < 2) return shared === 1 && query.length <= 3;
  return shared >= query.length * 0.3 || shared >= keywords(text).length / 2;
}

function cut(text: string, cutUnspaced: (run: string) => string[]): string[] {
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/\b(?:can|won)['’]t\b|n['’]t\b/g, " not")
    .replace(/['’](?:s|m|d|re|ve|ll)\b/g, "");
  return [...plain.matchAll(RUN)].flatMap(([word, unspaced]) => {
    if (unspaced) return cutUnspaced(unspaced);
    return STOP_WORDS.has(word) ? [] : [stemmer(IRREGULAR.get(word) ?? word)];
  });
}

function pairs(run: string): string[] {
  const characters = [...run];
  return characters.slice(1).map((character, index) => characters[index] + character);
}
