// #from recall
/** BM25 ranks texts by the words that they share with a query. Rare words count most, and short texts beat long ones. */

/** How quickly further repeats of a word stop raising the score. */
const K1 = 1.2;
/** How much a text's length counts against it, from 0 to 1. */
const B = 0.75;

/** Returns the items that share a word with the query, best first. */
export function rankByBm25<Item extends { text: string }>(query: string, items: Item[]): Item[] {
  const documents = items.map((item) => ({ item, words: splitWords(item.text), score: 0 }));
  const averageLength = documents.reduce((sum, { words }) => sum + words.length, 0) / documents.length;

  for (const term of new Set(splitWords(query))) {
    const matches = documents.filter(({ words }) => words.includes(term));
    const rarity = Math.log(1 + (documents.length - matches.length + 0.5) / (matches.length + 0.5));

    for (const match of matches) {
      const count = match.words.filter((word) => word === term).length;
      const lengthPenalty = 1 - B + (B * match.words.length) / averageLength;
      match.score += (rarity * count * (K1 + 1)) / (count + K1 * lengthPenalty);
    }
  }

  const found = documents.filter(({ score }) => score > 0);
  return found.sort((a, b) => b.score - a.score).map(({ item }) => item);
}

/** Chinese is written without spaces, so each of its characters counts as a word. */
function splitWords(text: string): string[] {
  const spaced = text.toLowerCase().replace(/\p{Script=Han}/gu, " $& ");
  return spaced.match(/[\p{L}\p{N}]+/gu) ?? [];
}
