/** Runs the real command inside the test's own process, which is many times faster than starting one. */
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { main } from "@mini-hermes/cli";
import { vi } from "vitest";

let lastRun = Promise.resolve();

/** The command uses the streams, the environment and the folder of the process, so one run waits for another. */
function runMain(args, { cwd, env, streams }) {
  const run = lastRun.then(async () => {
    const before = { cwd: process.cwd(), env: { ...process.env } };
    const signals = ["SIGINT", "SIGTERM", "SIGHUP"].map((name) => [name, process.listeners(name)]);
    const spies = Object.entries(streams).map(([name, stream]) =>
      vi.spyOn(process, name, "get").mockReturnValue(stream),
    );
    moveTo({ cwd, env });
    try {
      return await main(args);
    } finally {
      moveTo(before);
      for (const spy of spies) spy.mockRestore();
      for (const [name, earlier] of signals) {
        for (const listener of process.listeners(name)) if (!earlier.includes(listener)) process.off(name, listener);
      }
    }
  });
  lastRun = run.catch(() => {});
  return run;
}

function moveTo({ cwd, env }) {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}

/** A project and a home folder of their own. A file's name that starts with `~/` goes into the home folder. */
export function workplace(model?, files = {}) {
  const top = mkdtempSync(join(tmpdir(), "cli-"));
  const [cwd, home] = [join(top, "project"), join(top, "home")];
  mkdirSync(cwd);
  const put = (name, content) => {
    const path = name.startsWith("~/") ? join(home, name.slice(2)) : join(cwd, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content.constructor === Object ? JSON.stringify(content, null, 2) : content);
  };
  for (const [name, content] of Object.entries(files)) put(name, content);

  const { PATH, HOME, TMPDIR } = process.env;
  const endpoint = model && { MINI_HERMES_BASE_URL: model.baseURL, MINI_HERMES_MODEL: model.name };
  const env = { PATH, HOME, TMPDIR, LANG: "C.UTF-8", MINI_HERMES_HOME: home, ...endpoint };

  /** With `input: null`, stdin stays open. `seen` is what has been printed so far. */
  function start(args, { input = "", env: more = {} } = {}) {
    const streams = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: new PassThrough() };
    const seen = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      streams[name].on("data", (text) => {
        seen[name] += text;
      });
    }
    if (input !== null) streams.stdin.end(input);
    const done = runMain(args, { cwd, env: { ...env, ...more }, streams }).then(async (code) => {
      await setImmediate();
      return { code, ...seen };
    });
    return { ...streams, seen, done };
  }

  const run = (args, options?) => start(args, options).done;
  const script = (lines, args = []) => run(["--repl", ...args], { input: lines.join("\n") });
  return { cwd, home, env, put, start, run, script };
}

export const eventsOf = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

export const lastSaid = (request) => request.messages.at(-1).content;

export const SOON = { timeout: 30_000, interval: 25 };
