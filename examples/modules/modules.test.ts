import { call } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { runProgram } from "../test/run-program.ts";

const run = (name, script, files) => runProgram(new URL(`./${name}.ts`, import.meta.url), script, files);

it("the modules wired by hand retry, run a tool, and stop a model that repeats itself", async () => {
  const reads = Array.from({ length: 5 }, () => call("read", { path: "README.md" }));
  const { model, printed } = await run("by-hand", [{ status: 503 }, ...reads, "Tea."], { "README.md": "A tea shop." });

  expect(model.lastToolResult()).toContain("A tea shop.");
  expect(model.requests.at(-1).messages.at(-1).content).toContain("Stop: the same calls");
  expect(printed).toBe("budget Tea.");
});

it("a store of one's own decides what the model is sent", async () => {
  const { model } = await run("own-module", ["Noted.", "42.", "I do not know."]);
  const sent = model.requests
    .at(-1)
    .messages.slice(1)
    .map(({ content }) => content);
  expect(sent).toEqual(["What is 6 times 7?", "42.", "What is my favourite tea?"]);
});

it("the client alone survives a server error in a five-line loop", async () => {
  const { model, printed } = await run("client-alone", [call("time"), { status: 500 }, "Noon."]);
  expect(model.lastToolResult()).toMatch(/^\d{4}-\d\d-\d\dT/);
  expect(printed).toBe("Noon.");
});

it("the runner alone gives each call one result, and repairs the call that it can", async () => {
  const { printed } = await run("runner-alone", []);
  const results = printed.split("\n").map((line) => JSON.parse(line).content);
  expect(results).toEqual(["42", expect.stringContaining("cut off"), expect.stringContaining("no tool named")]);
});
