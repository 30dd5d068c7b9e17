/**
 * Cuts text in any script into the words that a search compares.
 *
 * Chinese, Japanese and Thai put no spaces between words. We treat every pair of neighbouring characters (a bigram)
 * as a word. That needs no dictionary, and always finds 广场 in 人民广场.
 */
import { stemmer } from "stemmer";

// Korean has spaces, but joins its particles to the word before them.
const SCRIPTS = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"];
const UNSPACED = `[ー${SCRIPTS.map((script) => String.raw`\p{Script=${script}}`).join("")}]`;
const RUN = new RegExp(String.raw`(${UNSPACED}+)|(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}]){1,64}`, "gu");

/** The words to index. Single characters are included, so that a one-character word such as 猫 is found. */
export function words(text: string): string[] {
  return cut(text, (run) => [...run, ...pairs(run)]);
}

/** The words to search for: each word once, without stop words such as "the". */
export function keywords(text: string): string[] {
  const found = cut(text, (run) =>
    run.split(UNSPACED_STOP_WORDS).flatMap((part) => ([...part].length === 1 ? [part] : pairs(part))),
  );
  return [...new Set(found)];
}

/** The form in which texts are compared to find repeats. It ignores case, spacing and a final full stop. */
export function normalise(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[.!。]$/, "");
}

/** Undoes what phones and input methods do, so that patterns match: ， becomes a comma. The length stays the same. */
export function plainForm(text: string): string {
  const halfWidth = text.replace(/[！-～]/g, (character) => character.normalize("NFKC"));
  return halfWidth.replaceAll("’", "'").replace(/\s/g, " ");
}

/** The first of `sources` that holds most of the keywords of `text`, or nothing if none holds any. */
export function closest(text: string, sources: string[]): string | undefined {
  const scores = sources.map((source) => coverage(text, source));
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return best > 0 ? sources[scores.indexOf(best)] : undefined;
}

/** The share of the keywords of `text` that `source` holds. */
export function coverage(text: string, source: string): number {
  const held = new Set(words(source));
  const wanted = keywords(text);
  return wanted.length && wanted.filter((word) => held.has(word)).length / wanted.length;
}

/** Whether the text has a word such as "not", "never" or 不. */
export function isNegated(text: string): boolean {
  return /\b(?:not|no|never|without|cannot|avoids?|dislikes?|hates?)\b|n['’]t\b|[不没别]|禁止|讨厌/i.test(text);
}

/** Whether `text` shares enough words with `query` to be recalled automatically. One word of a long message is chance. */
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

// The word lists cover English and Chinese. Search works in other languages too, but matches less precisely.
const STOP_WORDS = new Set(
  `a about again all also am an and any are as at be because been being both but by can could did do does doing done
  each for from had has have having he hello her here hers herself hey hi him himself his how i if in into is it its
  itself just me might mine more most much must my myself no nor not of oh ok okay on once only or other our ours
  own please really same shall she should so some such than thank thanks that the their theirs them themselves then
  there these they this those to too us user very was we were what when where which while who whom whose why will with
  would yeah yes you your yours yourself`.split(/\s+/),
);

const UNSPACED_STOP_WORDS =
  /为什么|什么|怎么样?|哪[里儿个些]?|多少|[这那][个些里]?|[我你他她它]们?|用户|一[个只下些]|谢谢|[的了吗呢吧啊呀是在和请叫]/;

/** A stemmer only strips endings, so "bought" would not match "buy". Each group starts with the plain form. */
const IRREGULAR = new Map(
  `become became, begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
  child children, choose chose chosen, come came, draw drew drawn, drink drank, drive drove driven, eat ate eaten,
  fall fell fallen, feed fed, feel felt, fight fought, find found, fly flew flown, foot feet, forget forgot forgotten,
  get got gotten, give gave given, go went gone goes, grow grew grown, hear heard, hide hid hidden, hold held,
  keep kept, know knew known, lead led, leave left, lose lost, make made, man men, mean meant, meet met, mouse mice,
  pay paid, person people, ride rode ridden, run ran, say said, see saw seen, sell sold, send sent, shoot shot,
  sing sang sung, sit sat, sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen, swim swam,
  take took taken, teach taught, tell told, think thought, throw threw thrown, tooth teeth, understand understood,
  wake woke, wear wore worn, win won, woman women, write wrote written`
    .split(",")
    .flatMap((group) => {
      const [plain = "", ...forms] = group.trim().split(" ");
      return forms.map((form) => [form, plain] as const);
    }),
);
