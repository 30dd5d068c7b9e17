import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { failedOnAssertions, passed } from "./attempt.ts";
import { findExercises } from "./catalogue.ts";

// Nothing here loads a starter, since a reader may have left it in any state.
function exercise(...args) {
  const command = ["--import=tsx", "--conditions=mini-hermes-source", "examples/exercises/run.ts", ...args];
  return spawnSync(process.execPath, command, { cwd: new URL("../..", import.meta.url), encoding: "utf8" });
}

describe("pnpm exercise", { timeout: 180_000 }, () => {
  it("lists the exercises", () => {
    expect(exercise()).toMatchObject({ status: 0, stdout: expect.stringMatching(/1a +Write the loop, with a limit/) });
  });

  // `pnpm exercise --check` runs every solution.
  it.runIf(process.env.TEST_SLOW)("runs a solution", () => {
    expect(exercise("5a", "--solution")).toMatchObject({ status: 0, stdout: expect.stringContaining("All 5 passed") });
  });

  it.each(["99", "--solutoin"])("refuses %s by name", (typed) => {
    expect(exercise(typed)).toMatchObject({ status: 2, stderr: expect.stringContaining(typed) });
  });
});

it.each([
  ["1", ["1a", "1b"]],
  ["01B", ["1b"]],
  ["10", ["10"]],
  ["examples/exercises/03-skill-hints/starter.ts", ["3"]],
  ["", []],
])("finds the exercises that %j names", (typed, ids) => {
  expect(findExercises(typed).map(({ id }) => id)).toEqual(ids);
});

it("takes only an assertion for the way in which a starter should fail", () => {
  const failing = (name) => ({ passed: false, failures: [{ name }] });
  const verdicts = (checks, broken = []) => [failedOnAssertions, passed].map((holds) => holds({ checks, broken }));

  expect(verdicts([failing("AssertionError")])).toEqual([true, false]);
  expect(verdicts([failing("AssertionError"), failing("TypeError")])).toEqual([false, false]);
  expect(verdicts([], [{ name: "SyntaxError" }])).toEqual([false, false]);
  expect(verdicts([{ passed: true, failures: [] }])).toEqual([false, true]);
  expect(verdicts([])).toEqual([false, false]);
});
