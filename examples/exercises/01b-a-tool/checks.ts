import { agentLoop, createModel, withContext } from "@mini-hermes/core-loop";
import type { Layer, ResolvedEffect } from "@mini-hermes/five-module/layer";
import { call } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { project, scripted } from "../project.ts";
import { append } from "./starter.ts";

it("tells the model what it is for and what it takes", () => {
  expect(append.description, "Write a description. The model reads it to decide when to use the tool.").not.toBe("");
  expect(append.jsonSchema.required, "Put path and line in the schema, both as strings.").toEqual(
    expect.arrayContaining(["path", "line"]),
  );
});

it("adds lines in the agent's folder", async () => {
  const { cwd, read } = project({ "todo.txt": "tea\n" });
  const calls = ["todo.txt", "new.txt"].map((path) => call("append", { path, line: "milk" }));
  const model = createModel(await scripted([calls, "Done."]));
  await agentLoop(model, [{ role: "user", content: "Add milk." }], withContext([append], { cwd }));

  expect(
    read("todo.txt"),
    "Append the line and a newline to resolve(cwd, path), where cwd comes from run's second argument.",
  ).toBe("tea\nmilk\n");
  expect(read("new.txt"), "Create the file if it is missing. appendFile from node:fs/promises does that for you.").toBe(
    "milk\n",
  );
});

it("declares that it writes the path", async () => {
  const { cwd, agent } = project();
  const declared: ResolvedEffect[] = [];
  const watcher: Layer = { name: "watcher", guard: ({ effects = [] }) => void declared.push(...effects) };
  await agent({ tools: [append], layers: [watcher] }).callTool("append", { path: "todo.txt", line: "milk" });

  expect(declared, 'effects takes the arguments, and returns a list of { path, access: "W" }.').toContainEqual(
    expect.objectContaining({ path: `${cwd}/todo.txt`, access: "W" }),
  );
});
