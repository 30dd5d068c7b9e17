/** Entities are names, identifiers and quoted phrases. A text that contains one exactly gets a higher score. */
import { keywords, normalise } from "@mini-hermes/memory-rules/parts";

const MAX_ENTITIES = 8;
const MAX_BOOST = 0.5;
const PATTERNS = [
  // Text in quotation marks or backticks.
  /(?<=["“「《`])[^"“”「」《》`\n]{2,60}(?=["”」》`])/g,
  // Capitalised words, except a single one at the start of a sentence.
  /(?<=[\p{L},] )\p{Lu}[\p{L}\d]{1,30}(?: \p{Lu}[\p{L}\d]{1,30}){0,3}|^\p{Lu}[\p{L}\d]{1,30}(?:(?: \p{Lu}[\p{L}\d]{1,30}){1,3}|$)/gu,
  // Identifiers such as ISSUE-42, config.ts and user_id.
  /\b[A-Za-z\d]{1,40}(?:[-_./][A-Za-z\d]{1,40}){1,6}\b|\b[A-Za-z]{1,20}\d\w{0,20}\b/g,
];

/** Maps entry ids to a boost from 0 to 0.5. As in Mem0, the boost shrinks when many entries contain the entity. */
export function entityBoosts(query: string, entries: { id: number; text: string }[]): Map<number, number> {
  const boosts = new Map<number, number>();
  const entities = findEntities(query);
  if (!entities.length) return boosts;

  const normalised = entries.map(({ id, text }) => ({ id, text: normalise(text) }));
  for (const entity of entities) {
    const asWholeWord = new RegExp(`(?<![a-z\\d])${entity.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![a-z\\d])`);
    const containing = normalised.filter(({ text }) => asWholeWord.test(text));
    const boost = MAX_BOOST / (1 + 0.001 * (containing.length - 1) ** 2);
    for (const { id } of containing) boosts.set(id, Math.max(boost, boosts.get(id) ?? 0));
  }
  return boosts;
}

function findEntities(query: string): string[] {
  const found = PATTERNS.flatMap((pattern) => query.slice(0, 2000).match(pattern) ?? []).map(normalise);
  return [...new Set(found)].filter((entity) => keywords(entity).length > 0).slice(0, MAX_ENTITIES);
}
