import { mem0Memory } from "@mini-hermes/mem0-style-memory";
import { call } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { world } from "../../memory-rules/test/world.ts";
import { measureRecall } from "../bench/measure-recall.ts";
import { CHINESE, ENGLISH } from "../bench/recall-data.ts";

const request = "Add binary literals to the parser.";
const question = "Do binary literals parse?";

it.each([
  ["English", ENGLISH],
  ["Chinese", CHINESE],
])("recalls for related prompts and rarely for unrelated ones, in %s", async (_, data) => {
  const { missed, wrong, chatter } = await measureRecall(data);
  expect(wrong.length / data.unrelated.length).toBeLessThan(0.1);
  expect(missed.length / data.related.length).toBeLessThan(0.1);
  expect(chatter).toEqual([]);
});

it("leaves out what the assistant said before a tool call, and shows the user what it recalled", async () => {
  const w = world(mem0Memory);
  const lookFirst = { text: "Binary literals, then: the parser first.", calls: [call("bash", { command: "true" })] };
  await w.once(request, [lookFirst, "Binary literals now parse. Let me know about other binary literals."]);
  const next = await w.once(question);
  expect(next.notes().join()).not.toMatch(/parser first|Let me know/);
  expect(next.notices).toEqual([
    `Recalled from 2026-01-07 (user): ${request}`,
    "Recalled from 2026-01-07 (assistant): Binary literals now parse.",
  ]);
});

it("keeps an announcement that gives a reason", async () => {
  const w = world(mem0Memory);
  await w.once("Pick one.", ["I'll use SQLite for the queue because it needs no server."]);
  expect((await w.once("Why SQLite for the queue?")).notes().join()).toContain("needs no server");
});

it("does not trust an embedder that rates all Chinese text as similar", async () => {
  const axis = (text) => (/\p{Script=Han}/u.test(text) ? 0 : 1 + (text.length % 63));
  const embedder = async (texts) => texts.map((text) => Array.from({ length: 64 }, (_, at) => +(at === axis(text))));
  const w = world(mem0Memory, { embedder });
  await w.once("夜间导出为什么卡住？", ["因为游标没有关闭。"]);
  expect((await w.once("写一首关于秋天的诗。")).notes()).toEqual([]);
  expect((await w.once("夜间导出又卡住了。")).notes().join()).toContain("游标");
});

describe("after an undo", () => {
  async function undoSecondOfThreeTurns(range) {
    const w = world(mem0Memory);
    const { agent } = await w.start(["Hex literals now parse.", "Binary literals now parse.", "Octal escapes work."]);
    for (const prompt of ["Add hex literals.", request, "Add octal escapes."]) {
      await agent.run(prompt);
      w.wait(1);
    }
    const { session } = await agent.inspect();
    await session.announceUndo({ sessionId: session.id, ...range });
    await agent.close();
    return w;
  }
  const secondTurn = new Date(2026, 0, 8, 12).getTime();

  it("the undone turns are not recalled, and the recall tool marks them", async () => {
    const w = await undoSecondOfThreeTurns({ since: secondTurn - 5 });
    const next = await w.once("Do hex and binary literals parse?", [call("recall", { query: "binary literals" })]);
    expect(next.notes().join()).toContain("Hex literals now parse");
    expect(next.notes().join()).not.toMatch(/binary/i);
    expect(next.model.lastToolResult()).toContain("assistant (this work was later undone)] Binary literals now parse");
    expect((await w.once("Do octal escapes work?")).notes()).toEqual([]);
  });

  it("turns after the end of the undone range are still recalled", async () => {
    const w = await undoSecondOfThreeTurns({ since: secondTurn - 5, until: secondTurn - 1 });
    expect((await w.once(question)).notes().join()).not.toMatch(/binary/i);
    expect((await w.once("Do octal escapes work?")).notes().join()).toContain("Octal escapes work");
  });
});
