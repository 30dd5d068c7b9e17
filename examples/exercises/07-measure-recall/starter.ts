/**
 * Exercise 7. Measure a search.
 *
 * Before you trust a memory with your data, measure it on your data. Recall at k is the share of the facts that
 * a question needs which are among its first k results, averaged over the questions. Write it with `memory.search`.
 */
import type { Memory } from "@mini-hermes/mem0-style-memory";

export interface Question {
  query: string;
  /** The texts of the facts that its answer needs. At least one. */
  needs: string[];
}

export async function recallAt(_k: number, _questions: Question[], _memory: Memory, _userId: string): Promise<number> {
  return 0;
}
