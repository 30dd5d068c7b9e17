/**
 * What do 1,000 skills add to start-up?
 *
 * Each sample is a new process that mounts the layer once, so loading `yaml` and a cold JIT are counted.
 * The files are in the operating system's cache. CPU time covers all of the process's threads.
 */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { mountLayers } from "@mini-hermes/five-module/layer";
import { skills } from "@mini-hermes/skills";

interface Sample {
  wall: number;
  cpu: number;
}

const RUNS = 9;
const [pack] = process.argv.slice(2);
if (pack) console.log(JSON.stringify(await mountOnce(pack)));
else for (const count of [0, 100, 1000]) report(count);

async function mountOnce(dir: string): Promise<Sample> {
  const [wall, cpu] = [performance.now(), process.cpuUsage()];
  const mounted = await mountLayers([skills({ dirs: [dir], project: false, user: false })], { cwd: dir });
  const { user, system } = process.cpuUsage(cpu);
  const sample = { wall: performance.now() - wall, cpu: (user + system) / 1000 };
  await mounted.close();
  return sample;
}

function report(count: number): void {
  const dir = mkdtempSync(join(tmpdir(), "skills-bench-"));
  try {
    for (let n = 0; n < count; n++) writeSkill(dir, n);
    const args = [...process.execArgv, fileURLToPath(import.meta.url), dir];
    const run = (): Sample => JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
    const samples = Array.from({ length: RUNS }, run);
    const median = (key: keyof Sample) => samples.map((each) => each[key]).sort((a, b) => a - b)[RUNS >> 1];
    const times = `${median("wall")?.toFixed(0)} ms wall, ${median("cpu")?.toFixed(0)} ms CPU`;
    const machine = `load ${loadavg()[0]?.toFixed(1)} on ${availableParallelism()} cores`;
    console.log(`${count} skills: ${times} (median of ${RUNS}; ${machine})`);
  } finally {
    rmSync(dir, { recursive: true });
  }
}

/** 6 KB each, in categories. One in five has a folded description, nested metadata and a folder of references. */
function writeSkill(dir: string, n: number): void {
  const folder = join(dir, `category-${n % 20}`, `skill-${n}`);
  const about = `Handles task ${n}. ${"Use it when the user asks for this kind of work. ".repeat(4).trim()}`;
  const rich = n % 5 === 0;
  const fields = rich ? `description: >-\n  ${about}\nmetadata:\n  tags: [one, two]` : `description: ${about}`;
  mkdirSync(rich ? join(folder, "references") : folder, { recursive: true });
  const body = "One line of the instructions that the model loads on demand.\n".repeat(100);
  writeFileSync(join(folder, "SKILL.md"), `---\nname: skill-${n}\n${fields}\nlicense: MIT\n---\n\n${body}`);
}
