import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { readTask, STAGES, solutionCode, solutionFiles } from "../src/index.ts";

it.each(STAGES)("$id has a task, two hints and a link that works", (stage) => {
  const { file, title, text, hints } = readTask(stage);
  expect(title).not.toBe("");
  expect(hints).toHaveLength(2);
  expect(text).toContain(`(../../../${stage.fullVersion})`);
  expect(existsSync(join(dirname(file), "../../..", stage.fullVersion))).toBe(true);
});

it("changes the solution at every stage, and leaves no marker in it", () => {
  const programs = STAGES.map(({ id }) => Object.values(solutionFiles(id)).join(""));
  expect(new Set(programs).size).toBe(STAGES.length);
  for (const program of programs) expect(program).not.toContain("// #");
});

it("imports no package but openai, zod and yaml", () => {
  const imports = Object.values(solutionFiles())
    .join("")
    .match(/(?<= from ")(?!\.|node:)[^"]+(?=";)/g);
  expect(new Set(imports)).toEqual(new Set(["openai", "yaml", "zod"]));
});

it("gives a file as it stands at a stage", () => {
  expect(Object.keys(solutionFiles("model-call"))).toEqual(["main.ts"]);
  expect(solutionCode("llm-client.ts", { stage: "budget" })).not.toMatch(/withRetries|sleep|stream/);
  expect(solutionCode("llm-client.ts", { stage: "retries" })).toContain(
    "withRetries(() => this.request(messages, tools));",
  );
});

it.each([
  ["llm-client.ts", "withRetries", /^private async withRetries.*\n {2}for .*\n}\n$/s],
  ["llm-client.ts", "request", /^private async request\(\n.*return toReply\(text, calls\);\n}\n$/s],
  ["llm-client.ts", "isTemporary", /^\/\*\* A rate limit.*>= 500;\n}\n$/s],
  ["tools.ts", "read", /^const read = .*"utf8"\),\n}\);\n$/s],
  ["layer.ts", "Layer", /^export interface Layer.*Promise<void>;\n}\n$/s],
])("gives the excerpt of %s named %s", (path, name, pattern) => {
  expect(solutionCode(path, { name })).toMatch(pattern);
});

it("refuses a stage, a file or a name that does not exist", () => {
  expect(() => solutionFiles("retires")).toThrow("no stage named retires");
  expect(() => solutionCode("bm25.ts", { stage: "loop" })).toThrow("no file bm25.ts");
  expect(() => solutionCode("llm-client.ts", { stage: "budget", name: "withRetries" })).toThrow("does not declare");
});
