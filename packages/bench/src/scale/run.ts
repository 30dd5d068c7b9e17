/** Runs each case at its size and at a tenth of it. Ten times the work should cost no more than ten times as much. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CASES, type Case } from "./cases.ts";

const ROUNDS = 5;
const [index, given, count] = process.argv.slice(2);

if (given) {
  const start = performance.now();
  await CASES[Number(index)]?.measure(given, Number(count));
  console.log(JSON.stringify([performance.now() - start, process.resourceUsage().maxRSS / 1024]));
} else {
  console.log("| case | N | ms | peak MB | 10 N | ms | peak MB | time | memory |");
  console.log("| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
  for (const each of CASES) {
    const [small, large] = [sample(each, each.size / 10), sample(each, each.size)];
    const cells = [small, large].flatMap(({ size, ms, mb }) => [size, ms.toFixed(0), mb.toFixed(0)]);
    const growth = [large.ms / small.ms, large.mb / small.mb].map((ratio) => `${ratio.toFixed(1)}×`);
    console.log(`| ${[each.label, ...cells, ...growth].join(" | ")} |`);
  }
}

/** The median run by time, each in a new process. */
function sample(each: Case, size: number): { size: number; ms: number; mb: number } {
  const runs = Array.from({ length: ROUNDS }, () => {
    const dir = mkdtempSync(join(tmpdir(), "mini-hermes-bench-"));
    try {
      each.prepare(dir, size);
      const args = [...process.execArgv, process.argv[1] as string, `${CASES.indexOf(each)}`, dir, `${size}`];
      return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })) as [number, number];
    } finally {
      rmSync(dir, { recursive: true });
    }
  });
  const [ms, mb] = runs.sort(([a], [b]) => a - b)[ROUNDS >> 1] as [number, number];
  return { size, ms, mb };
}
