/** Runs the command as a child process. It is bundled first, since starting under tsx takes over a second. */
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

const source = join(import.meta.dirname, "../src/bin.ts");
/** The bundle lies where the source lies in a clone, because `pnpm agent` is recognised by that path. */
export const clone = realpathSync(mkdtempSync(join(tmpdir(), "bundle-")));
export const bin = await bundle(join(clone, "packages/cli/src"));

async function bundle(outdir) {
  writeFileSync(join(clone, "package.json"), '{"type":"module"}');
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

/** With `input: null`, stdin stays open and silent. */
export function start(
  place,
  args,
  { input = "", env: more = {}, argv = [process.execPath, bin], cwd: folder = place.cwd } = {},
) {
  const child = spawn(argv[0], [...argv.slice(1), ...args], { cwd: folder, env: { ...place.env, ...more } });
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

/** A container may have nobody to reap a zombie, and `kill -0` would take that for alive. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}
