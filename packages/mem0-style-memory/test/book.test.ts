/** The worked example of chapter 7. If a number here changes, change the chapter too. */
import { openMemory } from "@mini-hermes/mem0-style-memory";
import { words } from "@mini-hermes/memory-rules/parts";
import { describe, expect, it, onTestFinished } from "vitest";

const MINILM = { local: "Xenova/all-MiniLM-L6-v2" };
const withModels = it.runIf(process.env.TEST_EMBEDDINGS);

/** Each row is a fact, its keyword signal, its semantic signal and its score, to two decimal places. */
async function search(query, facts, embedder) {
  const memory = await openMemory({ url: ":memory:", embedder });
  onTestFinished(() => memory.close());
  for (const fact of facts) await memory.add(fact, { userId: "u", infer: false });
  const { results } = await memory.search(query, { userId: "u" });
  return results.map(({ memory: fact, signals, score }) => [
    fact,
    ...[signals.keyword, signals.semantic, score].map((value) => Number(value.toFixed(2))),
  ]);
}

describe("in English", () => {
  const facts = [
    "The cat food is in the garage",
    "The cat sleeps on the sofa all day long",
    "My kitten eats only salmon",
    "The staging server runs on port 8443",
  ];
  const [a, b, c] = facts;

  it("cuts the facts into the terms that the chapter shows", () => {
    expect(facts.map((fact) => words(fact).join(" "))).toEqual([
      "cat food garag",
      "cat sleep sofa dai long",
      "kitten eat salmon",
      "stage server run port 8443",
    ]);
  });

  it("misses the kitten with keywords alone", async () => {
    expect(await search("cat food", facts)).toEqual([
      [a, 0.81, 0, 0.54],
      [b, 0.32, 0, 0.21],
    ]);
  });

  withModels("finds the kitten with MiniLM", { timeout: 600_000 }, async () => {
    expect(await search("cat food", facts, MINILM)).toEqual([
      [a, 0.81, 0.73, 0.62],
      [b, 0.32, 0.33, 0.26],
      [c, 0, 0.53, 0.21],
    ]);
  });
});
