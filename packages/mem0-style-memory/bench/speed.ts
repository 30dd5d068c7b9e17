/**
 * Hybrid search over 10,000 memories beside npm's mem0ai, and again over 100,000.
 *
 *   speed.ts [--without-mem0] [--check]
 *
 * Both get the same memories, queries and embeddings, in one process, and take turns query by query.
 */
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openMemory } from "@mini-hermes/mem0-style-memory";
import { openMem0 } from "./mem0.ts";
import { embed, sentence } from "./synthetic.ts";

type Search = (query: string) => Promise<{ results: { memory: string }[] }>;

const [SMALL, LARGE, BATCH, WARM_UP, QUERIES] = [10_000, 100_000, 1000, 5, 30];
const [LEAST_SPEED_UP, MOST_GROWTH] = [20, 10];

const { values } = parseArgs({ options: { "without-mem0": { type: "boolean" }, check: { type: "boolean" } } });
const folder = mkdtempSync(join(tmpdir(), "memory-speed-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

const texts = Array.from({ length: LARGE }, () => sentence(12));
// Each query is four words of one memory, so a search that is fast because it finds nothing shows up.
const targets = Array.from({ length: WARM_UP + QUERIES }, (_, index) => texts[index * 271] as string);

const peer = values["without-mem0"] ? undefined : await openMem0(folder, embed);
for (const text of peer ? texts.slice(0, SMALL) : []) await peer?.add(text);
const searches = new Map<string, Search>([
  ["ours, 10,000", await fill(SMALL)],
  ["ours, 100,000", await fill(LARGE)],
]);
if (peer) searches.set("mem0ai, 10,000", peer.search);

const runs = new Map([...searches.keys()].map((name) => [name, { times: [] as number[], found: 0 }]));
for (const [index, target] of targets.entries()) {
  for (const [name, run] of runs) {
    const start = performance.now();
    const { results } = await (searches.get(name) as Search)(target.split(" ").slice(0, 4).join(" "));
    run.times.push(performance.now() - start);
    if (index >= WARM_UP && results.some(({ memory }) => memory === target)) run.found++;
  }
}

console.log(`\nNode ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
for (const [name, { times, found }] of runs) {
  const spread = `median ${quantile(name, 0.5).toFixed(1)} ms, p90 ${quantile(name, 0.9).toFixed(1)} ms`;
  console.log(`${name.padEnd(16)}${spread}, first ${times[0]?.toFixed(0)} ms, target in top 10: ${found}/${QUERIES}`);
}
const growth = quantile("ours, 100,000", 0.5) / quantile("ours, 10,000", 0.5);
const speedUp = peer && quantile("mem0ai, 10,000", 0.5) / quantile("ours, 10,000", 0.5);
console.log(`Ten times the memories take ${growth.toFixed(1)} times as long.`);
if (speedUp) console.log(`At 10,000, ours is ${speedUp.toFixed(1)} times as fast as mem0ai.`);
process.exit(values.check && (growth > MOST_GROWTH || (speedUp ?? Infinity) < LEAST_SPEED_UP) ? 1 : 0);

async function fill(size: number): Promise<Search> {
  const url = join(folder, `${size}.db`);
  const memory = await openMemory({ url, embedder: async (list) => list.map(embed) });
  const start = performance.now();
  for (let from = 0; from < size; from += BATCH) {
    const messages = texts.slice(from, from + BATCH).map((content) => ({ role: "user", content }));
    await memory.add(messages, { userId: "u", infer: false });
  }
  const seconds = ((performance.now() - start) / 1000).toFixed(0);
  console.log(`Stored ${size} memories in ${seconds} s and ${(statSync(url).size / 2 ** 20).toFixed(0)} MB.`);
  return (query) => memory.search(query, { userId: "u", topK: 10 });
}

function quantile(name: string, share: number): number {
  const times = runs.get(name)?.times.slice(WARM_UP) ?? [];
  return times.sort((a, b) => a - b)[Math.floor(share * times.length)] ?? Number.NaN;
}
