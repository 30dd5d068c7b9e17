import { createAgent, wait } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { z } from "zod";
import { simpleTool, start } from "./harness.ts";

const output = z.object({ total: z.number().positive(), day: z.iso.date().transform((day) => new Date(day)) });
const good = call("final_answer", { total: 5, day: "2026-01-02" });
const value = { total: 5, day: new Date("2026-01-02") };

it("ends the turn with the validated value, and never forces the tool", async () => {
  const { agent, model } = await start([good, good], { output });
  expect(await agent.run("go")).toMatchObject({ stopReason: "done", steps: 1, output: value });
  expect((await agent.run("again")).output).toEqual(value);
  expect([model.refusals, model.requests[0].body.tool_choice]).toEqual([[], undefined]);
});

it("sends a bad value back with the reason", async () => {
  const { agent, model } = await start([call("final_answer", { total: -1, day: "2026-01-02" }), good], { output });
  expect((await agent.run("go")).output).toEqual(value);
  expect(model.lastToolResult()).toMatch(/^Error.*total/s);
});

it("reminds a model that answers in prose twice, and then fails", async () => {
  const { agent, of } = await start(["a", "b", good, "c", "d", "It is five."], { output });
  expect((await agent.run("go")).output).toEqual(value);
  expect(of("discard")).toHaveLength(2);
  await expect(agent.run("again")).rejects.toMatchObject({ kind: "output", why: expect.stringMatching(/It is five/) });
  expect(of("turn_end")[1]).toMatchObject({ stopReason: "error", error: expect.stringMatching(/final_answer/) });
  expect(of("turn_end")[1].output).toBeUndefined();
});

it("does not take a value that was written before another call's result was known", async () => {
  const tools = [simpleTool("refund", () => "ok", { needsApproval: true })];
  const early = call("final_answer", { total: 99, day: "2026-01-02" });
  const { agent, model } = await start([[early, call("refund")], good], { output, tools });
  const first = await agent.run("go");
  expect([first.stopReason, first.output]).toEqual(["waiting", undefined]);
  expect((await agent.resume(first.waiting[0].id, { approve: false })).output).toEqual(value);
  expect(JSON.stringify(model.requests[1].messages)).toMatch(/final_answer alone/);
});

it("lets beforeAnswer object to the value, but no layer makes it wait", async () => {
  const beforeAnswer = ({ text }) => (JSON.parse(text).total > 5 ? "Too much." : undefined);
  const script = [call("final_answer", { total: 6, day: "2026-01-02" }), good];
  const { agent } = await start(script, { output, layers: [{ name: "check", beforeAnswer, beforeTool: wait }] });
  expect(await agent.run("go")).toMatchObject({ steps: 2, output: value });
});

it("has no output when a limit stops the turn", async () => {
  const { agent } = await start([good, call("time"), "Out of steps."], { output, maxSteps: 1 });
  await agent.run("one");
  const result = await agent.run("two");
  expect([result.stopReason, result.output]).toEqual(["budget", undefined]);
});

it("lets a child agent answer in text", async () => {
  const { agent, model } = await start(["A summary."], { output });
  expect(await (await agent.inspect()).session.spawn("task")).toBe("A summary.");
  expect(JSON.stringify(model.requests[0].tools)).not.toContain("final_answer");
});

it.each([z.array(z.string()), { type: "object" }])("refuses a schema that is not a z.object", (schema) => {
  expect(() => createAgent({ output: schema })).toThrow(/must be a z\.object/);
});
