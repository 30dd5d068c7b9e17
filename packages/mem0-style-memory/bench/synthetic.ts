/** Made-up sentences and embeddings, the same in every run. As in a real language, a few words are very common. */

const VOCABULARY = 20_000;
/** The commonest words of a language are stop words, which no search looks up. */
const FIRST_RANK = 50;
export const DIMENSIONS = 384;

const next = generator(1);
const vectors = new Map<string, number[]>();

/** Words follow Zipf's law. */
export function sentence(length: number): string {
  const rank = (): number => Math.floor(FIRST_RANK * (VOCABULARY / FIRST_RANK) ** next());
  return Array.from({ length }, () => `w${rank()}x`).join(" ");
}

/** The sum of a random vector for each word, so that texts that share words lie close. */
export function embed(text: string): number[] {
  const sum = new Array<number>(DIMENSIONS).fill(0);
  for (const word of text.split(" ")) {
    const random = generator(Number(word.replace(/\D/g, "")));
    const vector = vectors.get(word) ?? sum.map(() => random() - 0.5);
    vectors.set(word, vector);
    for (let at = 0; at < DIMENSIONS; at++) sum[at] = (sum[at] ?? 0) + (vector[at] ?? 0);
  }
  return sum;
}

function generator(seed: number): () => number {
  let state = Math.imul(seed, 0x85ebca6b);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const once = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
    return ((twice ^ (twice >>> 15)) >>> 0) / 2 ** 32;
  };
}
