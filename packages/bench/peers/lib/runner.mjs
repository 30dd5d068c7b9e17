// Starts the mock and the drivers as child processes, and formats results.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
export const PEERS = ["node-http", "openai-sdk", "vercel-ai", "openai-agents", "pi", "langgraph", "mini-hermes"];

// Children inherit nothing: no keys, no proxies, no tracing.
const env = {
  OPENAI_AGENTS_DISABLE_TRACING: "1",
  LANGSMITH_TRACING: "false",
  LANGCHAIN_TRACING_V2: "false",
  DO_NOT_TRACK: "1",
};

export async function withServer(work) {
  const child = spawn(process.execPath, ["server.mjs"], { cwd: root, env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [baseUrl] = await once(createInterface(child.stdout), "line");
    return await work(baseUrl);
  } finally {
    child.kill();
  }
}

/** Resolves to the driver's JSON line plus `processMs` (spawn to exit). */
export async function runDriver(peer, baseUrl, scenario, { timeoutMs, runId }) {
  const args = [
    `drivers/${peer}.mjs`,
    "--base-url",
    baseUrl,
    "--scenario",
    scenario,
    ...(runId ? ["--run-id", runId] : []),
  ];
  const start = performance.now();
  const child = spawn(process.execPath, args, { cwd: root, env, timeout: timeoutMs, killSignal: "SIGKILL" });
  const [stdout, stderr, [code]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, "close"),
  ]);
  const processMs = performance.now() - start;
  const line = stdout
    .join("")
    .split("\n")
    .findLast((text) => text.startsWith('{"outcome"'));
  if (line) return { ...JSON.parse(line), processMs, code };
  // Exit code 13: the event loop drained while the run was still pending.
  if (child.killed || code === 13) return { outcome: "hangs", processMs, code };
  return { outcome: "crashes", error: stderr.join("").match(/^\w*Error.*/m)?.[0], processMs, code };
}

export function save(name, data) {
  const reports = `${root}../../../reports`;
  mkdirSync(reports, { recursive: true });
  writeFileSync(`${reports}/${name}.json`, `${JSON.stringify(data, null, 1)}\n`);
}

export const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
