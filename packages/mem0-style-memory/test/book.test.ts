/** The book's examples of search and recall, in both editions. If a result here changes, change the book too. */
import { mem0Memory, openMemory } from "@mini-hermes/mem0-style-memory";
import { keywords, words } from "@mini-hermes/memory-rules/parts";
import { describe, expect, it, onTestFinished } from "vitest";
import { world } from "../../memory-rules/test/world.ts";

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

describe("in Chinese", () => {
  const facts = ["周末去公园跑步", "周末常陪孩子看电影", "星期六早上慢跑", "测试环境使用旧数据库"];
  const [a, b, c, d] = facts;

  it("cuts the facts and the query into the terms that the chapter shows", () => {
    expect(facts.map((fact) => words(fact).length)).toEqual([13, 17, 13, 19]);
    expect(keywords("周末跑步")).toEqual(["周末", "末跑", "跑步"]);
  });

  it("misses 慢跑 with keywords alone", async () => {
    expect(await search("周末跑步", facts)).toEqual([
      [a, 0.45, 0, 0.3],
      [b, 0.16, 0, 0.1],
    ]);
  });

  withModels("is misled by MiniLM, which knows only English", { timeout: 600_000 }, async () => {
    expect(await search("周末跑步", facts, MINILM)).toEqual([
      [a, 0.45, 0.45, 0.36],
      [d, 0, 0.82, 0.33],
      [b, 0.16, 0.57, 0.29],
      [c, 0, 0.46, 0.18],
    ]);
  });
});

const extracts = (text) => JSON.stringify({ facts: [{ text, kind: "identity", about: "user" }] });
const UPDATE = JSON.stringify({ memory: [{ fact: 0, event: "UPDATE", id: 0 }] });

it.each([
  ["I live in Oslo.", "Lives in Oslo", "I moved to Lima.", "Lives in Lima"],
  ["我住在杭州。", "住在杭州", "我搬到成都了。", "住在成都"],
])("replaces %s after a move, and keeps the old text", async (home, oldFact, move, newFact) => {
  const user = world(mem0Memory);
  await user.once(home, [], { asks: [extracts(oldFact)] });
  const run = await user.once(move, [], { asks: [extracts(newFact), UPDATE] });

  expect(run.asked().at(-1)).toContain(`Known: [{"id":0,"text":"${oldFact}"}]\nNew: [{"fact":0,"text":"${newFact}"}]`);
  expect(await user.command(`why ${await user.idOf(newFact)}`)).toContain(`was: ${oldFact}`);
});

it.each([
  ["What does bubblewrap do in this project?", "It is the sandbox.", "What did we say about bubblewrap?"],
  ["bubblewrap 在这个项目里是做什么的？", "用来做沙箱。", "上次说的 bubblewrap 是什么？"],
  ["How long have you had the kayak?", "Since March", "kayak"],
  ["皮划艇买了多久了？", "三月份到现在", "皮划艇"],
])("recalls the answer to %s, although it shares no word with the query", async (question, answer, query) => {
  const user = world(mem0Memory, { infer: false });
  await user.once(question, [answer]);
  expect((await user.once(query)).notes().join()).toContain(answer);
});

it.each(["go ahead", "fix the test", "继续", "修复这个测试"])("recalls nothing for %s", async (prompt) => {
  const user = world(mem0Memory, { infer: false });
  await user.once(`${prompt}: parser.ts`);
  expect((await user.once(prompt)).notes()).toEqual([]);
});
