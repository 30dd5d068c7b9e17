import { exec, spawn } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { afterEach, describe, expect, it, vi } from "vitest";
import { loadTasks } from "../../packages/bench/src/tasks/task.ts";
import { runCommand } from "../src/commands.ts";
import { createSolution, createStarter } from "../src/create-folder.ts";
import { readProgress } from "../src/reader-folder.ts";
import { findStage } from "../src/stages.ts";
import { newFolder, ONE_CALL, readerFolder } from "./programs.ts";

// The messages are chosen when they are imported, and would otherwise follow the developer's locale.
vi.hoisted(() => {
  process.env.MINI_HERMES_LANG = "en";
});

/** Starts the command as pnpm does: at the top of the repository, with the reader's folder in INIT_CWD. */
function start(typedIn, ...args) {
  const command = ["--import=tsx", "--conditions=mini-hermes-source", "learn/src/cli.ts", ...args];
  const env = { ...process.env, INIT_CWD: typedIn, npm_lifecycle_event: "learn" };
  const child = spawn(process.execPath, command, { cwd: new URL("../..", import.meta.url), env });
  const run = { child, output: "" };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (run.output += text));
  return run;
}

/** The same, in this process, which is much faster. */
async function learn(typedIn, ...args) {
  vi.stubEnv("INIT_CWD", typedIn).stubEnv("npm_lifecycle_event", "learn");
  let output = "";
  for (const method of ["log", "error"])
    vi.spyOn(console, method).mockImplementation((text) => (output += `${text}\n`));
  return { status: await runCommand(args), output };
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function variablesFor({ baseURL, apiKey, name }) {
  return { OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: apiKey, OPENAI_MODEL: name };
}

describe("pnpm learn", { timeout: 180_000 }, () => {
  it("writes the Python solution where the command was typed", async () => {
    const here = newFolder();
    await learn(here, "solution", "ours", "--lang", "python");
    const { status, output } = await learn(here, "check", "ours", "--stage", "loop", "--json");

    expect([status, readdirSync(here)]).toEqual([0, ["ours"]]);
    expect(JSON.parse(output.trim().split("\n").at(-1)).stages).toEqual([{ id: "loop", step: 1, passed: true }]);
  });

  // This copies the starter's packages and compiles the solution, which `pnpm learn:prove` also does.
  it.runIf(process.env.TEST_SLOW)("writes a TypeScript solution that can be checked at once", async () => {
    const here = newFolder();
    await learn(here, "solution", "ours", "--stage", "tool-call");
    const { status, output } = await learn(here, "check", "ours", "--json");

    expect(readdirSync(here)).toEqual(["ours"]);
    expect(status).toBe(1);
    expect(JSON.parse(output.trim().split("\n").at(-1)).stages).toEqual([
      { id: "model-call", step: 1, passed: true },
      { id: "tool-call", step: 1, passed: true },
      { id: "loop", step: 1, passed: false },
    ]);
  });

  it("gives a stronger hint the second time", async () => {
    const dir = readerFolder(ONE_CALL);
    const [first, second] = [await learn(dir, "hint", "."), await learn(dir, "hint", ".")];
    expect(first.output).toMatch(/tool-call.*Hint 1 of 2/s);
    expect(first.output).not.toContain("Hint 2");
    expect(second.output).toContain("Hint 2 of 2");
  });

  it("shows the next task when a save makes the stage pass, and no failure until the next save", async () => {
    const dir = readerFolder("");
    const run = start(dir, ".");
    try {
      await vi.waitFor(() => expect(run.output).toMatch(/Stage 1 of 33.*Save a file/s), 90_000);
      appendFileSync(join(dir, "agent.mjs"), ONE_CALL);
      await vi.waitFor(() => expect(run.output).toMatch(/Stage 2 of 33.*1 of 33 stages passed/s), 90_000);
      expect(run.output).not.toContain("✗");
      appendFileSync(join(dir, "agent.mjs"), "\n");
      await vi.waitFor(() => expect(run.output).toMatch(/✗ +2 +tool-call/), 90_000);
    } finally {
      run.child.kill();
    }
  });

  it("invites the reader to try a real model after step 1, with a command that works as printed", async () => {
    const dir = newFolder();
    createSolution(dir, "python", findStage("tools"));
    const { output } = await learn(dir, "check", ".", "--stage", "tools");
    const [command] = output.match(/\(cd .*/);

    const model = await scriptedModel([call("bash", { command: "ls | wc -l" }), "The folder is empty."]);
    const { stdout } = await promisify(exec)(command, { env: { ...process.env, ...variablesFor(model) } });
    expect(stdout).toContain("The folder is empty.");
    expect(model.lastToolResult()).toMatch(/^\s*0\n/);
  });

  it("scores the reader's agent by its files, and keeps their keys out of its commands and the report", async () => {
    const dir = newFolder();
    createSolution(dir, "python", findStage("tools"));
    const [{ solution }] = await loadTasks(["js-slugify"]);
    const fix = call("write", { path: "slugify.js", content: String(solution.get("slugify.js")) });
    const model = await scriptedModel(["Fixed!", [call("bash", { command: "env" }), fix], "Done. scripted-model-key"]);
    const variables = { ...variablesFor(model), OTHER_TOKEN: "another-secret" };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    const { status, output } = await learn(dir, "score", ".", "--task", "js-paginate", "--task", "js-slugify");

    expect(output).toMatch(/js-paginate +failed.*js-slugify +solved.*1 of 2 solved by your agent, on scripted/s);
    expect(status).toBe(0);
    expect(JSON.stringify(model.requests)).not.toContain("another-secret");
    const page = readFileSync(join(dir, ".learn/coding-tasks.html"), "utf8");
    expect(page).toContain("Done. [OPENAI_API_KEY]");

    await model.close();
    expect((await learn(dir, "score", ".", "--task", "js-slugify")).status).toBe(2);
    expect(readFileSync(join(dir, ".learn/coding-tasks.html"), "utf8")).toBe(page);
  });

  it("refuses an unknown stage by name", async () => {
    const result = await learn(readerFolder(""), "check", ".", "--stage", "retires");
    expect(result).toEqual({ status: 2, output: expect.stringMatching(/no stage "retires".*retries/s) });
  });
});

it("never writes into a folder that holds a file", () => {
  const dir = newFolder();
  writeFileSync(join(dir, "agent.py"), "mine");
  for (const target of [dir, join(dir, "agent.py")])
    expect(() => createStarter(target, "python")).toThrow("already exists");
  expect(readdirSync(dir)).toEqual(["agent.py"]);
  expect(readFileSync(join(dir, "agent.py"), "utf8")).toBe("mine");
});

it("creates missing parents, and reports one that cannot be created", () => {
  const dir = newFolder();
  createStarter(join(dir, "a/b/agent"), "python");
  expect(readdirSync(join(dir, "a/b/agent"))).toContain("agent.py");

  symlinkSync("nowhere", join(dir, "link"));
  expect(() => createStarter(join(dir, "link/agent"), "python")).toThrow(/mkdir.*link/);
});

it("reads the progress that version 0.2.0 saved", () => {
  const dir = fileURLToPath(new URL("../../scripts/test/released/0.2.0/learn", import.meta.url));
  expect(readProgress(dir)).toMatchObject({ stage: { id: "retries" }, hintsShown: 1 });
});
