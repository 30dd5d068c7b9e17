import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { beforeAll, expect, it } from "vitest";
import { project } from "../project.ts";
import { summarise } from "./starter.ts";

let stdout = "";

// One run of the real command, in plan mode, with a stream that ends early.
beforeAll(async () => {
  const model = await scriptedModel([
    {
      text: "Looking. ",
      calls: [call("read", { path: "missing.txt" }), call("write", { path: "a.txt", content: "" })],
    },
    { text: "It is sa", end: "close" },
    "It is not saved.",
  ]);
  const command = ["--import=tsx", "--conditions=mini-hermes-source", "packages/cli/src/bin.ts", "-C", project().cwd];
  const flags = ["--json", "--step=4", "--plan", `--base-url=${model.baseURL}`, `--model=${model.name}`];
  const running = promisify(execFile)(process.execPath, [...command, ...flags, "Save it."], {
    cwd: new URL("../../..", import.meta.url),
  });
  running.child.stdin?.end();
  ({ stdout } = await running.finally(() => model.close()));
}, 120_000);

it("drops the text that a retry took back, and only that", () => {
  const hint = 'At each "request" event, note how much text is shown. At a "retry" event, cut the text back to that.';
  expect(summarise(stdout).shown, hint).toBe("Looking. It is not saved.");
});

it("lists the denied calls, but not those that failed", () => {
  expect(summarise(stdout).denied, 'Collect the name of each "tool_end" event whose outcome is "denied".').toEqual([
    "write",
  ]);
});
