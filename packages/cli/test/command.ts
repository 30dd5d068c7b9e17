/** Runs the real command as a child process. It is bundled first, since starting under tsx takes over a second. */
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { build } from "esbuild";

export const source = join(import.meta.dirname, "../src/bin.ts");
export const bin = await bundle(mkdtempSync(join(tmpdir(), "bundle-")));

async function bundle(outdir) {
  writeFileSync(join(outdir, "package.json"), '{"type":"module"}');
  // Third-party packages stay outside, as in the released bundle, and are found where pnpm put them.
  const leaveOut = (builder) =>
    builder.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || /^(@mini-hermes\/|node:)/.test(path)) return undefined;
      const found = await builder.resolve(path, { kind, resolveDir, pluginData: true });
      return { path: found.path || path, external: true };
    });
  await build({
    entryPoints: [source],
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    conditions: ["mini-hermes-source"],
    plugins: [{ name: "leave-out", setup: leaveOut }],
  });
  return join(outdir, "bin.js");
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

  /** With `input: null`, stdin stays open and silent. */
  function start(args, { input = "", env: more = {}, argv = [process.execPath, bin], cwd: folder = cwd } = {}) {
    const child = spawn(argv[0], [...argv.slice(1), ...args], { cwd: folder, env: { ...env, ...more } });
    const seen = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        seen[name] += text;
      });
    }
    child.stdin.on("error", () => {});
    if (input !== null) child.stdin.end(input);
    const done = new Promise((resolve) => child.on("close", (code) => resolve({ code, ...seen })));
    return { child, seen, done };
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

/** A container may have nobody to reap a zombie, and `kill -0` would take that for alive. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}
