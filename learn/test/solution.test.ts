import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { readTask, STAGES, solutionCode, solutionFiles } from "../src/index.ts";

it.each(STAGES)("$id has a task, two hints, and links to its chapter and its full version", (stage) => {
  const { file, title, text, hints } = readTask(stage);
  expect(title).not.toBe("");
  expect(hints).toHaveLength(2);
  expect(text).toContain(`(../../../${stage.fullVersion})`);
  expect(existsSync(join(dirname(file), "../../..", stage.fullVersion))).toBe(true);
  expect(text).toContain(`(../../../docs/book/${stage.chapter}.md)`);
  expect(existsSync(join(dirname(file), "../../../docs/book", `${stage.chapter}.md`))).toBe(true);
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

/** What the compiler finds declared in some code, with the source text of each declaration. */
function declarations(code) {
  const file = ts.createSourceFile("file.ts", code, ts.ScriptTarget.Latest, true);
  const nodes = file.statements.flatMap((node) => [node, ...(ts.isClassDeclaration(node) ? node.members : [])]);
  return nodes.flatMap((node) => {
    const name = ts.isVariableStatement(node) ? node.declarationList.declarations[0].name : node.name;
    const isQuotable = name && ts.isIdentifier(name) && !ts.isPropertyDeclaration(node);
    return isQuotable ? { name: name.text, text: code.slice(node.getStart(file, true), node.end) } : [];
  });
}

it("gives a file as it stands at a stage", () => {
  const namesAt = (stage) => declarations(solutionCode("llm-client.ts", { stage })).map(({ name }) => name);
  expect(Object.keys(solutionFiles("model-call"))).toEqual(["main.ts"]);
  expect(namesAt("budget")).not.toContain("withRetries");
  expect(namesAt("retries")).toContain("withRetries");
  expect(namesAt("retries")).not.toContain("addFragment");
});

it.each(["llm-client.ts", "tools.ts", "layer.ts"])("quotes each declaration of %s as the compiler reads it", (path) => {
  const unindented = (text) => text.replace(/^ +/gm, "").trim();
  const found = declarations(solutionCode(path));
  expect(found.length).toBeGreaterThan(1);
  for (const { name, text } of found) expect(unindented(solutionCode(path, { name }))).toBe(unindented(text));
});

// Step 2 starts by moving the code of step 1 into modules, which its task leaves to the reader's choice.
it("adds at most 70 lines of code in a stage", () => {
  let earlier = [];
  for (const { id } of STAGES) {
    const lines = Object.values(solutionFiles(id))
      .join("")
      .split("\n")
      .map((line) => line.trim());
    const code = lines.filter((line) => line && !/^(\/\/|\/?\*)/.test(line));
    const added = code.filter((line) => !earlier.includes(line) || !earlier.splice(earlier.indexOf(line), 1));
    if (id !== "system-prompt") expect(added.length, id).toBeLessThanOrEqual(70);
    earlier = code;
  }
});

it("refuses a stage, a file or a name that does not exist", () => {
  expect(() => solutionFiles("retires")).toThrow("no stage named retires");
  expect(() => solutionCode("bm25.ts", { stage: "loop" })).toThrow("no file bm25.ts");
  expect(() => solutionCode("llm-client.ts", { stage: "budget", name: "withRetries" })).toThrow("does not declare");
});
