import { spawn } from "node:child_process";
import { join } from "node:path";
import { build } from "esbuild";
import { onTestFinished } from "vitest";
import { folder } from "./harness.ts";

// One bundled file starts several times faster than the source does under tsx.
const script = join(folder(), "agent-process.mjs");
await build({
  entryPoints: [join(import.meta.dirname, "agent-process.ts")],
  outfile: script,
  bundle: true,
  platform: "node",
  format: "esm",
  conditions: ["mini-hermes-source"],
  banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
});

/** Runs one turn of a stored session in a process of its own, which prints each event's type. */
export function agentProcess(job, shellPrefix = "") {
  const node = [process.execPath, script, JSON.stringify(job)];
  const child = spawn("bash", ["-c", `${shellPrefix} exec "$@"`, "bash", ...node], { cwd: import.meta.dirname });
  onTestFinished(() => child.kill("SIGKILL"));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  return { child, output: () => output, ended: new Promise((resolve) => child.on("close", resolve)) };
}
