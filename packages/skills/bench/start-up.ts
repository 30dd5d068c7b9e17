/**
 * What do 1,000 skills add to start-up?
 *
 * Each sample is a new process that mounts the layer once, so loading `yaml` and a cold JIT are counted. It runs
 * compiled code, as a user's does. The files are in the operating system's cache.
 */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";

const RUNS = 9;
const scratch = mkdtempSync(join(tmpdir(), "skills-bench-"));
const probe = join(scratch, "mount-once.mjs");
try {
  symlinkSync(join(import.meta.dirname, "../node_modules"), join(scratch, "node_modules"));
  buildSync({
    entryPoints: [join(import.meta.dirname, "mount-once.ts")],
    outfile: probe,
    bundle: true,
    platform: "node",
    format: "esm",
    conditions: ["mini-hermes-source"],
    external: ["yaml", "openai", "undici"],
  });
  for (const count of [0, 100, 1000]) console.log(`${count} skills: ${measure(count)}`);
  console.log(`Medians of ${RUNS}, at load ${loadavg()[0]?.toFixed(1)} on ${availableParallelism()} cores.`);
} finally {
  rmSync(scratch, { recursive: true });
}

function measure(count: number): string {
  const dir = mkdtempSync(join(scratch, "pack-"));
  for (let n = 0; n < count; n++) writeSkill(dir, n);
  const run = (): Record<string, number> => JSON.parse(String(execFileSync(process.execPath, [probe, dir])));
  const samples = Array.from({ length: RUNS }, run);
  const median = (clock: string) => samples.map((each) => each[clock] ?? 0).sort((a, b) => a - b)[RUNS >> 1];
  const clocks = Object.keys(samples[0] ?? {});
  return clocks.map((clock) => `${median(clock)?.toFixed(0)} ms ${clock}`).join(", ");
}

/**
 * 6 KB each, in categories. One in five has a folded description, nested metadata and a folder of references.
 * One in twenty has a comment.
 */
function writeSkill(dir: string, n: number): void {
  const folder = join(dir, `category-${n % 20}`, `skill-${n}`);
  const about = `Handles task ${n}. ${"Use it when the user asks for this kind of work. ".repeat(4).trim()}`;
  const rich = n % 5 === 0;
  const fields = rich ? `description: >-\n  ${about}\nmetadata:\n  tags: [one, two]` : `description: ${about}`;
  mkdirSync(rich ? join(folder, "references") : folder, { recursive: true });
  const body = "One line of the instructions that the model loads on demand.\n".repeat(100);
  const license = n % 20 === 1 ? "MIT # see LICENSE" : "MIT";
  writeFileSync(join(folder, "SKILL.md"), `---\nname: skill-${n}\n${fields}\nlicense: ${license}\n---\n\n${body}`);
}
