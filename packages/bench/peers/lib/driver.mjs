// The part all drivers share: command line, tools, timing and the one JSON line.
//
// A driver calls main(createAgent). createAgent({ baseUrl, model, tools, maxSteps, multiTurn })
// returns send(prompt, signal), which resolves to { text, finish? } or rejects. Errors that a
// peer reports as an event or as state, not by throwing, are rethrown by its driver.
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { ANSWER, FOLLOW_UP, faults, overhead } from "./scenarios.mjs";

const TOOLS = {
  noop: { params: { n: "number" }, run: ({ n }) => `${n}:`.padEnd(1024, "x") },
  add: { params: { a: "number", b: "number" }, run: ({ a, b }) => `sum=${a + b}` },
  ping: { params: {}, run: () => "pong" },
  save: { params: { text: "string" }, run: () => "saved" },
  dump: { params: {}, run: () => "x".repeat(5 * 1024 * 1024) },
  slow: { params: {}, run: (_, signal) => sleep(3000, "done", { signal }) },
  boom: {
    params: {},
    run() {
      throw new Error("boom");
    },
  },
};

export const jsonSchema = (params) => ({
  type: "object",
  properties: Object.fromEntries(Object.entries(params).map(([name, type]) => [name, { type }])),
  required: Object.keys(params),
  additionalProperties: false,
});

export const zodSchema = (z, params) =>
  z.object(Object.fromEntries(Object.entries(params).map(([name, type]) => [name, z[type]()])));

/** Refuses any connection other than to the mock, whatever a peer's defaults are. */
function confineTo({ hostname, port }) {
  if (hostname !== "127.0.0.1") throw new Error("--base-url must be on 127.0.0.1");
  const { connect } = net.Socket.prototype;
  net.Socket.prototype.connect = function (...args) {
    const [target] = args.flat();
    if (target.host === hostname && String(target.port) === port) return connect.apply(this, args);
    console.log(JSON.stringify({ outcome: "blocked", error: `tried to connect to ${target.host}:${target.port}` }));
    process.exit(2);
  };
}

async function runAgent(createAgent, scenario, options, prompt) {
  const calls = [];
  const times = [];
  const controller = new AbortController();
  const tools = scenario.tools.map((name) => ({
    name,
    description: `The ${name} tool.`,
    params: TOOLS[name].params,
    async run(args, signal) {
      calls.push(`${name}(${Object.values(args ?? {})})`);
      times.push(performance.now());
      if (scenario.abort) setTimeout(() => controller.abort(), 100);
      return TOOLS[name].run(args, signal);
    },
  }));

  try {
    const send = createAgent({ ...options, tools, maxSteps: 600, multiTurn: Boolean(scenario.abort) });
    if (scenario.abort) await send(prompt, controller.signal).catch(() => {});
    const { text, finish } = await send(scenario.abort ? FOLLOW_UP : prompt);
    const right = text === ANSWER && calls.join() === scenario.expect.join();
    // First to last tool execution, so that imports and first-request warm-up are left out.
    const msPerStep = times.length > 1 ? (times.at(-1) - times[0]) / (times.length - 1) : undefined;
    return { outcome: right ? "ok" : "wrong", text, finish, msPerStep, calls: calls.slice(-3) };
  } catch (error) {
    return { outcome: "throws", error: String(error?.message ?? error).slice(0, 200), calls: calls.slice(-3) };
  }
}

export async function main(createAgent) {
  const string = { type: "string" };
  const { values } = parseArgs({ options: { "base-url": string, scenario: string, "run-id": string } });
  const scenario = { ...overhead, ...faults }[values.scenario];
  if (!values["base-url"] || !scenario) throw new Error("usage: --base-url URL --scenario NAME [--run-id ID]");
  confineTo(new URL(values["base-url"]));

  const runId = values["run-id"] ?? (values.scenario in faults ? `${process.pid}-${Date.now()}` : undefined);
  const prompt = `What is the answer?${runId ? ` [run:${runId}]` : ""}`;
  const options = { baseUrl: values["base-url"], model: values.scenario };

  const start = performance.now();
  const runs = await Promise.all(
    Array.from({ length: scenario.agents ?? 1 }, () => runAgent(createAgent, scenario, options, prompt)),
  );
  const runMs = performance.now() - start;
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const result = runs.find((run) => run.outcome !== "ok") ?? runs[0];
  console.log(JSON.stringify({ ...result, runMs, cpuMs: (userCPUTime + systemCPUTime) / 1000, rssMb: maxRSS / 1024 }));
}
