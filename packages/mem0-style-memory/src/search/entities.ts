/** Names, codes and quoted phrases. A text that holds one whole is a better match than its single words suggest. */
import { keywords, normalise } from "@mini-hermes/memory-rules/parts";

const MOST = 8;
const PATTERNS = [
  /(?<=["“「《`])[^"“”「」《》`\n]{2,60}(?=["”」》`])/g,
  // Capitals, except for a lone one that merely starts a sentence.
  /(?<=[\p{L},] )\p{Lu}[\p{L}\d]{1,30}(?: \p{Lu}[\p{L}\d]{1,30}){0,3}|^\p{Lu}[\p{L}\d]{1,30}(?:(?: \p{Lu}[\p{L}\d]{1,30}){1,3}|$)/gu,
  // ISSUE-42, config.ts, user_id
  /\b[A-Za-z\d]{1,40}(?:[-_./][A-Za-z\d]{1,40}){1,6}\b|\b[A-Za-z]{1,20}\d\w{0,20}\b/g,
];

function entities(query: string): string[] {
  const found = PATTERNS.flatMap((pattern) => query.slice(0, 2000).match(pattern) ?? []).map(normalise);
  return [...new Set(found)].filter((entity) => keywords(entity).length > 0).slice(0, MOST);
}

/** From 0 to 0.5 for each text. As in Mem0, an entity that many texts share says little about any one of them. */
export function entityBoosts(query: string, texts: string[]): number[] {
  const wanted = entities(query);
  const plain = wanted.length ? texts.map(normalise) : [];
  const boosts = wanted.map((entity) => {
    const whole = new RegExp(`(?<![a-z\\d])${entity.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![a-z\\d])`);
    const holds = plain.map((text) => whole.test(text));
    const boost = 0.5 / (1 + 0.001 * (holds.filter(Boolean).length - 1) ** 2);
    return holds.map((held) => (held ? boost : 0));
  });
  return texts.map((_, index) => Math.max(0, ...boosts.map((each) => each[index] ?? 0)));
}
