/** The live check is itself checked, against the scripted model: it must be able to fail, and must contain a model. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { afterEach, describe, expect, it, vi } from "vitest";
import { attempt, MAX_CALLS } from "./attempt.ts";
import { TASKS } from "./tasks.ts";

afterEach(() => vi.unstubAllEnvs());

async function configured(script) {
  const model = await scriptedModel(script);
  vi.stubEnv("MINI_HERMES_BASE_URL", model.baseURL);
  vi.stubEnv("MINI_HERMES_MODEL", model.name);
  return model;
}

const lastResult = ({ messages }) => messages.findLast(({ role }) => role === "tool").content;
const SOLUTIONS = {
  repository: [call("read", { path: "package.json" })],
  "utf-16": [call("read", { path: "door.txt" })],
  search: [call("grep", { pattern: "TODO" })],
  write: [call("write", { path: "greeting.txt", content: "good morning" })],
  "two-calls": [
    call("read", { path: "start.txt" }),
    (request) => call("read", { path: lastResult(request).match(/clue-\d+\.txt/)[0] }),
  ],
};

describe.each([1, 2])("the live check of step %i", (step) => {
  it.each(TASKS)("passes $name only when the tools were used", async (task) => {
    await configured([...SOLUTIONS[task.name], lastResult]);
    expect(await attempt(step, task)).toMatchObject({ outcome: "passed", calls: SOLUTIONS[task.name].length + 1 });

    await configured([task.prompt]);
    expect(await attempt(step, task)).toMatchObject({ outcome: "wrong" });
  });

  it("gives a model no shell, no path outside its folder and no endless turn", async () => {
    const calls = [call("bash", { command: "touch ~/escaped" }), call("write", { path: "~/escaped", content: "" })];
    const model = await configured(() => calls);

    expect((await attempt(step, TASKS[0])).outcome).not.toBe("passed");
    expect(existsSync(join(homedir(), "escaped"))).toBe(false);
    expect(model.requests.length).toBeLessThanOrEqual(MAX_CALLS);
  });

  it("tells a refusal by the server from a wrong answer", async () => {
    await configured(() => ({ status: 401 }));
    expect(await attempt(step, TASKS[0])).toMatchObject({ outcome: "error" });
  });
});
