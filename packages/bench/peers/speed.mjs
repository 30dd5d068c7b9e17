// Overhead beside the peers: pnpm bench speed [--rounds 5] [--peers a,b] [--scenarios a,b]
// Prints "median (min-max)" and the ratios, and writes every sample to reports/speed.json.
import { parseArgs } from "node:util";
import { PEERS, runDriver, save, table, withServer } from "./lib/runner.mjs";
import { overhead } from "./lib/scenarios.mjs";

const text = { type: "string" };
const { values } = parseArgs({ options: { rounds: { ...text, default: "5" }, peers: text, scenarios: text } });
const peers = values.peers?.split(",") ?? PEERS;
const scenarios = values.scenarios?.split(",") ?? Object.keys(overhead);
const limits = { timeoutMs: 180_000 };

const FRAMEWORKS = ["vercel-ai", "openai-agents", "pi", "langgraph"];
const METRICS = [
  ["cold start, ms", "hello", "processMs", 0],
  ["50 steps, ms a step", "loop-50", "msPerStep", 2],
  ["500 steps, ms a step", "loop-500", "msPerStep", 2],
  ["200 agents, ms", "fanout-200", "runMs", 0],
  ["200 agents, MB", "fanout-200", "rssMb", 0],
];

const samples = [];
await withServer(async (baseUrl) => {
  // Discarded: warms the file cache and the server's JIT.
  for (const peer of peers) await runDriver(peer, baseUrl, "hello", limits);
  await runDriver("node-http", baseUrl, "fanout-200", limits);

  for (let round = 0; round < Number(values.rounds); round++) {
    console.error(`round ${round + 1} of ${values.rounds}`);
    for (const scenario of scenarios) {
      for (let i = 0; i < peers.length; i++) {
        const peer = peers[(i + round) % peers.length];
        samples.push({ round, scenario, peer, ...(await runDriver(peer, baseUrl, scenario, limits)) });
      }
    }
  }
});
save("speed", samples);

/** Empty unless every run gave the right answer: a wrong one is not a time. */
function sorted(peer, scenario, key) {
  const runs = samples.filter((sample) => sample.peer === peer && sample.scenario === scenario);
  return runs.every((run) => run.outcome === "ok") ? runs.map((run) => run[key]).sort((a, b) => a - b) : [];
}

function row([label, scenario, key, digits]) {
  const median = (peer) => sorted(peer, scenario, key).at(Number(values.rounds) >> 1);
  const cell = (peer) => {
    const all = sorted(peer, scenario, key).map((value) => value.toFixed(digits));
    return all.length ? `${median(peer).toFixed(digits)} (${all[0]}-${all.at(-1)})` : "failed";
  };
  const ratio = (others) => {
    const best = Math.min(...others.map(median).filter(Boolean));
    return Number.isFinite(best) ? `${(median("mini-hermes") / best).toFixed(2)}×` : "-";
  };
  return [label, ...peers.map(cell), ratio(FRAMEWORKS), ratio(["openai-sdk"])];
}

const rows = METRICS.filter(([, scenario]) => scenarios.includes(scenario)).map(row);
console.log(table(["", ...peers, "ours ÷ best framework", "ours ÷ openai-sdk"], rows));
