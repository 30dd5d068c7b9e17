/** One sample for start-up.ts: mounts the pack named on the command line, and prints what that took, in ms. */
import { existsSync, readFileSync } from "node:fs";
import { mountLayers } from "@mini-hermes/five-module/layer";
import { skills } from "@mini-hermes/skills";

const SCHEDULER = "/proc/thread-self/schedstat";
const [dir = "."] = process.argv.slice(2);

const before = clocks();
const mounted = await mountLayers([skills({ dirs: [dir], project: false, user: false })], { cwd: dir });
const took = Object.entries(clocks()).map(([name, now]) => [name, now - (before[name] ?? 0)]);
console.log(JSON.stringify(Object.fromEntries(took)));
await mounted.close();

/** On a busy machine, the main thread's CPU time is the nearest thing to an idle one's wall time. Linux reports it. */
function clocks(): Record<string, number> {
  const { user, system } = process.cpuUsage();
  const mainThread = existsSync(SCHEDULER) && Number.parseInt(readFileSync(SCHEDULER, "utf8"), 10) / 1e6;
  return { wall: performance.now(), CPU: (user + system) / 1000, ...(mainThread && { "main-thread CPU": mainThread }) };
}
