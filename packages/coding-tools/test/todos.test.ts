import { todos } from "@mini-hermes/coding-tools";
import { tool } from "@mini-hermes/five-module/layer";
import { call } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { z } from "zod";
import { project } from "./project.ts";

const list = (...statuses) => call("todo", { items: statuses.map((status, n) => ({ text: `step ${n + 1}`, status })) });
const lastRequest = (p) => JSON.stringify(p.model.requests.at(-1).messages);

it("shows the list, and reminds a model that stops with open items once", async () => {
  const p = await project({}, [todos()]);
  const shown = await p.turn("go", list("done", "in_progress", "pending"), "I will stop.", "I need your input.");
  expect(shown).toBe("[x] step 1\n[>] step 2\n[ ] step 3");
  expect(await p.command("/todos")).toBe(shown);
  expect([p.model.requests.length, lastRequest(p).match(/still has open items/g).length]).toEqual([3, 1]);

  await p.turn("an unrelated question");
  await p.turn("finish", list("done", "done", "done"));
  expect(lastRequest(p).match(/still has open items/g)).toHaveLength(1);
});

// #region compression
it("keeps open items through compression", async () => {
  const p = await project({}, [todos()]);
  await p.turn("go", list("done", "pending"));
  for (const n of [1, 2, 3]) await p.turn(`question ${n} ${"words ".repeat(500)}`);
  await p.agent.compress();
  await p.turn("go on");
  expect(lastRequest(p)).not.toContain('"name":"todo"');
  expect(lastRequest(p).match(/\[ \] step 2/g)).toHaveLength(1);
});
// #endregion compression

it("does not let a child agent replace the list", async () => {
  const run = (_, { session }) => session.spawn("task");
  const child = tool({ name: "child", description: "", parameters: z.object({}), run });
  const p = await project({}, [todos(), { name: "child", tools: [child] }]);
  await p.turn("go", list("done"), call("child"), list("pending", "pending"));
  expect(await p.command("/todos")).toBe("[x] step 1");
});
