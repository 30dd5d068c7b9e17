// The command's start-up beside the library's and Node's own: pnpm bench start-up [--rounds 15]
// Each figure is from spawn to exit. The command runs with every layer on, in a home folder that has been used before.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { table, withServer } from "./lib/runner.mjs";
import { ANSWER } from "./lib/scenarios.mjs";

const { values } = parseArgs({ options: { rounds: { type: "string", default: "15" } } });
const [command, library] = ["../../cli/dist/bin.js", "drivers/mini-hermes.mjs"].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);
const scratch = mkdtempSync(join(tmpdir(), "mini-hermes-bench-"));

async function time(args, expected) {
  const start = performance.now();
  const running = promisify(execFile)(process.execPath, args, { cwd: scratch, env: { HOME: scratch } });
  running.child.stdin.end();
  const { stdout } = await running;
  if (!stdout.includes(expected)) throw new Error(`${args.join(" ")} printed: ${stdout}`);
  return performance.now() - start;
}

await withServer(async (url) => {
  const runs = [
    [["-e", ""], ""],
    [[command, "--help"], "Usage"],
    [[library, "--base-url", url, "--scenario", "hello"], ANSWER],
    [[command, "--base-url", url, "--model", "hello", "What is the answer?"], ANSWER],
  ];
  const times = runs.map(() => []);
  for (let round = 0; round <= Number(values.rounds); round++) {
    for (const [index, run] of runs.entries()) times[index].push(await time(...run));
  }
  // The first round is a warm-up.
  const [node, help, bare, whole] = times.map((all) => all.slice(1).sort((a, b) => a - b)[(all.length - 1) >> 1]);
  const row = (label, ms, beside, base) => [
    label,
    ms.toFixed(0),
    beside,
    base.toFixed(0),
    `${(ms / base).toFixed(2)}×`,
  ];
  const rows = [
    row("mini-hermes --help", help, 'node -e ""', node),
    row("the command, one reply", whole, "the library", bare),
  ];
  console.log(table(["", "median ms", "beside", "median ms", "ratio"], rows));
}).finally(() => rmSync(scratch, { recursive: true }));
