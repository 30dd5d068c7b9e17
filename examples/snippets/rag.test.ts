import { expect, it, vi } from "vitest";
import { runProgram } from "../test/run-program.ts";

const refunds = "A refund takes five working days.";
const others = "We ship on Mondays.\n\nOur oolong has long, dark leaves, and comes from a small farm in the hills.\n";

async function notesSentWith(handbook) {
  vi.resetModules(); // The snippet runs when it is imported.
  const { model } = await runProgram(new URL("./rag.ts", import.meta.url), ["Five days."], { "handbook.md": handbook });
  return model.requests[0].messages.filter(({ content }) => content.startsWith("<note")).map(({ content }) => content);
}

it("sends the passage that answers the question, and not one that shares a word by chance", async () => {
  expect(await notesSentWith(`${refunds}\n\n${others}`)).toEqual([
    `<note from="handbook">\nFrom handbook.md. It may be out of date.\n\n${refunds}\n</note>`,
  ]);
});

it("sends no note when the handbook has no answer", async () => {
  expect(await notesSentWith(others)).toEqual([]);
});
