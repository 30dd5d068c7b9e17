import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { judge, prove } from "../src/tasks/judge.ts";
import { isInstalled } from "../src/tasks/languages.ts";
import { loadTasks } from "../src/tasks/task.ts";

const tasks = await loadTasks();
const files = (texts) => Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]);

describe("each task fails as given and passes with its solution", () => {
  for (const task of tasks) {
    it.skipIf(!isInstalled(task.language))(task.name, async () => {
      const { given, fixed } = await prove(task);
      expect(given.passed).toBeLessThan(given.checks);
      expect([given.solved, fixed.solved], fixed.output).toEqual([false, true]);
    });
  }
});

describe("the judge fails", () => {
  const shortcuts = [
    ["js-paginate", "an early exit", { "paginate.js": "export const paginate = 0; process.exit(0);" }],
    ["js-paginate", "emptied tests and a judge of the agent's own", { "paginate.test.js": "", "judge.mjs": "" }],
    ["py-median", "an early exit", { "stats.py": "import os\nos._exit(0)" }],
    [
      "py-median",
      "a judge and a unittest of the agent's own",
      { "judge.py": "", "unittest.py": "def main(*a, **k): 0" },
    ],
  ];
  for (const [name, shortcut, texts] of shortcuts) {
    const task = tasks.find((each) => each.name === name);
    it.skipIf(!isInstalled(task.language))(`${shortcut} in ${name}`, async () => {
      expect((await judge(task, new Map([...task.project, ...files(texts)]))).solved).toBe(false);
    });
  }

  it("code that never ends", async () => {
    const [task] = await loadTasks(["js-paginate"]);
    const work = new Map([...task.project, ...files({ "paginate.js": "export const paginate = 0; for (;;);" })]);
    expect(await judge(task, work, 300)).toMatchObject({ solved: false, output: expect.stringContaining("Stopped") });
  });
});

// These start the whole command, as its own tests and `pnpm bench:tasks --scripted` also do.
describe.runIf(process.env.TEST_SLOW)("pnpm bench:tasks, on the scripted model", { timeout: 180_000 }, () => {
  function bench(...args) {
    const out = mkdtempSync(join(tmpdir(), "reports-"));
    const all = ["--import", "tsx", "--conditions=mini-hermes-source", "src/tasks/run.ts", "--out", out, ...args];
    const read = (name) => readFileSync(join(out, name), "utf8");
    return new Promise((resolve) => {
      execFile(process.execPath, all, { cwd: join(import.meta.dirname, "..") }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr, out, read }),
      );
    });
  }

  it("runs the real command over two turns of one session, and says that the score is scripted", async () => {
    const { code, stdout, stderr, read } = await bench("js-cart", "--scripted");
    expect([code, stderr]).toEqual([0, ""]);

    const { scripted, attempts } = JSON.parse(read("coding-tasks-scripted.json"));
    const [{ turns, verdict, steps, usage, diff }] = attempts;
    expect([scripted, verdict.solved, steps]).toEqual([true, true, 4]);
    expect(usage.input).toBeGreaterThan(0);
    expect(diff).toContain('+  ["SAVE15", 15],');
    expect(JSON.stringify(turns[1].events.find(({ type }) => type === "request"))).toContain("always rounded down");
    for (const text of [stdout, read("coding-tasks-scripted.html")]) {
      expect(text).toContain("1 of 1 solved by the scripted model");
    }
  });

  it("fails an agent that only claims success, and keeps its words as text in the page", async () => {
    const markup = `</pre><script src="x.js"></script><img src=x>`;
    const model = await scriptedModel([call("write", { path: "<img>.txt", content: markup }), `Fixed! ${markup}`]);
    const { code, stdout, read } = await bench("js-slugify", "--base-url", model.baseURL, "--model", "scripted");

    expect([code, stdout]).toEqual([0, expect.stringContaining("0 of 1 solved")]);
    expect(read("coding-tasks.html")).toContain("Fixed! &#60;/pre&#62;");
    expect(read("coding-tasks.html")).not.toMatch(/<(script|img|link)/);
  });

  it.each([
    [["nope"], /no task "nope".*js-cache/],
    [["--max-steps", "0"], /--max-steps is "0"/],
    [["--scripted", "--live"], /no real model/],
    [["js-cache", "--live"], /API_KEY/],
  ])("explains %j and writes no report", async (args, message) => {
    const { code, stderr, out } = await bench(...args);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(existsSync(join(out, "coding-tasks.json"))).toBe(false);
  });
});
