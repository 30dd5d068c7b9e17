/** `pnpm bench [name] [its arguments]`: builds what is measured, installs the peers if they are needed, and runs. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const BENCHMARKS: Record<string, string> = {
  faults: here("../peers/faults.mjs"),
  speed: here("../peers/speed.mjs"),
  "start-up": here("../peers/start-up.mjs"),
  prompt: here("prompt.ts"),
  scale: here("scale/run.ts"),
};

const [name, ...args] = process.argv.slice(2);
if (name && !Object.hasOwn(BENCHMARKS, name)) {
  console.error(
    `There is no benchmark named "${name}". Choose one of ${Object.keys(BENCHMARKS).join(", ")}, or none for all.`,
  );
  process.exit(2);
}
const chosen = Object.entries(BENCHMARKS).filter(([each]) => !name || each === name);

run("pnpm", ["--workspace-root", "--silent", "build"]);
const needsPeers = chosen.some(([each]) => each === "faults" || each === "speed") && !args.includes("mini-hermes");
if (needsPeers && !existsSync(here("../peers/node_modules"))) {
  // Some peers declare Node 22 but run on 20, and npm would inherit this workspace's strict check of that.
  run("npm", ["ci", "--loglevel=error", "--engine-strict=false"], here("../peers"));
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform}`);
console.log("Every model here is scripted: these figures measure the agent around it.");
for (const [each, script] of chosen) {
  console.log(`\n## ${each}\n`);
  // With no source condition, packages resolve to their builds.
  run(process.execPath, [...(script.endsWith(".ts") ? ["--import=tsx"] : []), script, ...args]);
}

function run(command: string, commandArgs: string[], cwd = here("../../..")): void {
  const { status, error } = spawnSync(command, commandArgs, { cwd, stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}
