/** Measure a search. Each question counts the same, however many facts it needs. */
import type { Memory } from "@mini-hermes/mem0-style-memory";

export interface Question {
  query: string;
  needs: string[];
}

export async function recallAt(k: number, questions: Question[], memory: Memory, userId: string): Promise<number> {
  let total = 0;
  for (const { query, needs } of questions) {
    const { results } = await memory.search(query, { userId, topK: k });
    const found = needs.filter((text) => results.some((result) => result.memory === text));
    total += found.length / needs.length;
  }
  return total / questions.length;
}
