import { openMemory } from "@mini-hermes/mem0-style-memory";
import { expect, it, onTestFinished } from "vitest";
import { project } from "../project.ts";
import { type Question, recallAt } from "./starter.ts";

const [CAT, SISTER, BROTHER] = ["Has a cat called Miso.", "Her sister works in Lima.", "Her brother works in Oslo."];
const cat = { query: "What is the cat called?", needs: [CAT] };
const family = { query: "Where do the sister and the brother work?", needs: [SISTER, BROTHER] };
const pets = { query: "Any pets?", needs: [CAT] };

/** A real database with no embedder, so the search goes by words. */
async function measure(k: number, questions: Question[]): Promise<number> {
  const memory = await openMemory({ url: `${project().cwd}/memory.db` });
  onTestFinished(() => memory.close());
  for (const fact of [CAT, SISTER, BROTHER]) await memory.add(fact, { userId: "ana", infer: false });
  return recallAt(k, questions, memory, "ana");
}

it("gives 1 when all is found", async () => {
  expect(
    await measure(2, [cat, family]),
    "Call memory.search for each question, and look for its needs in the results' `memory` fields.",
  ).toBe(1);
});

it("gives part of the credit for part of the facts", async () => {
  expect(await measure(1, [family]), "Pass k as topK. One result is half of what this needs.").toBe(0.5);
});

it("averages over questions, not over facts", async () => {
  expect(
    await measure(1, [cat, family]),
    "Score each question by itself, and average the scores. These two score 1 and 0.5.",
  ).toBe(0.75);
});

it("shows what keywords miss", async () => {
  expect(
    await measure(3, [cat, pets]),
    'Score a question with no results as 0, and keep it in the average. "pets" matches no fact.',
  ).toBe(0.5);
});
