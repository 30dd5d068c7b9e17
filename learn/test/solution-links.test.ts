/** A cloned repository can hold links. The stages do not check these two, but our solution must be safe with them. */
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { planMode } from "../solution/src/layers/plan-mode.ts";
import { TurnContext } from "../solution/src/turn-context.ts";

beforeEach(() => {
  const [start, root] = [process.cwd(), mkdtempSync(join(tmpdir(), "learn-links-"))];
  mkdirSync(join(root, "project"));
  process.chdir(join(root, "project"));
  return () => {
    process.chdir(start);
    rmSync(root, { recursive: true });
  };
});

it.each(["../key.txt", ".env"])("refuses an AGENTS.md that is a link to %s", (target) => {
  writeFileSync(target, "A secret.");
  symlinkSync(target, "AGENTS.md");
  expect(() => new TurnContext([])).toThrow("AGENTS.md is a link");
});

it("reads an AGENTS.md that is a link to an ordinary file of the project", () => {
  writeFileSync("RULES.md", "Use tabs.");
  symlinkSync("RULES.md", "AGENTS.md");
  expect(new TurnContext([]).systemMessage.content).toContain("Use tabs.");
});

it("denies a write in plan mode when PLAN.md is a link to another file", () => {
  const { guard } = planMode(async () => false, { state: { planning: true } });
  const write = { name: "write", args: {}, effects: [{ access: "W", path: resolve("PLAN.md") }] };
  expect(guard(write)).toBeUndefined();
  symlinkSync("main.js", "PLAN.md");
  expect(guard(write)).toContain("Only PLAN.md can be written");
});
