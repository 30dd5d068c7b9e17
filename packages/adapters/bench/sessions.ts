/**
 * 200 conversations at once, on files and then on PostgreSQL with a pool of 10 connections. It exits with 1 if PostgreSQL
 * takes more than twice as long, or if the heap grows over the ten rounds.
 *
 *   TEST_POSTGRES_URL=… node --expose-gc --conditions=mini-hermes-source --import=tsx packages/adapters/bench/sessions.ts
 */
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { postgresSessions } from "@mini-hermes/adapters/postgres-sessions";
import { type Agent, createAgent, sessionStore, tool } from "@mini-hermes/five-module";
import type { SessionBackend } from "@mini-hermes/five-module/sessions";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import pg from "pg";
import { z } from "zod";

const CONVERSATIONS = 200;
const ROUNDS = 10;
const MAX_GROWTH_MB = 3;

const { TEST_POSTGRES_URL } = process.env;
assert(TEST_POSTGRES_URL && globalThis.gc, "Set TEST_POSTGRES_URL, and run Node with --expose-gc.");

// The scripted model answers at once, so that a slow model cannot hide the time that storage takes.
const model = await scriptedModel(({ messages }) => (messages.at(-1)?.content === "Refund" ? call("refund") : "Done."));
const refund = tool({
  name: "refund",
  description: "",
  parameters: z.object({}),
  needsApproval: true,
  run: () => "ok",
});

/** Three requests, each with a new agent as on a web server: a message, a call that waits, and its approval. */
async function converse(sessions: SessionBackend): Promise<void> {
  const [userId, sessionId] = [randomUUID(), randomUUID()];
  function request<T>(work: (agent: Agent) => Promise<T>): Promise<T> {
    const agent = createAgent({ model, tools: [refund], sessions, userId, sessionId });
    return work(agent).finally(() => agent.close());
  }
  await request((agent) => agent.run("Hello"));
  const { waiting } = await request((agent) => agent.run("Refund"));
  await request(async (agent) => {
    await agent.resume(String(waiting?.[0]?.id), { approve: true });
    assert.equal((await agent.inspect()).messages.length, 6);
  });
}

async function round(sessions: SessionBackend): Promise<number> {
  const start = performance.now();
  await Promise.all(Array.from({ length: CONVERSATIONS }, () => converse(sessions)));
  model.requests.length = 0;
  return Math.round(performance.now() - start);
}

const folder = mkdtempSync(join(tmpdir(), "bench-"));
const schema = `bench_${process.pid}`;
const pool = new pg.Pool({ connectionString: TEST_POSTGRES_URL, max: 10, options: `-c search_path=${schema}` });
await pool.query(`CREATE SCHEMA ${schema}`);
const stores = { files: sessionStore(folder), postgres: postgresSessions(pool) };

const rows: { files: number; postgres: number; heapMB: number }[] = [];
try {
  // The first round is not counted, because it includes compiling the code and opening the connections.
  for (let number = 0; number <= ROUNDS; number++) {
    const times = { files: await round(stores.files), postgres: await round(stores.postgres) };
    globalThis.gc();
    if (number > 0) rows.push({ ...times, heapMB: Math.round(process.memoryUsage().heapUsed / 1e5) / 10 });
  }
} finally {
  await pool.query(`DROP SCHEMA ${schema} CASCADE`);
  await Promise.all([pool.end(), model.close()]);
  rmSync(folder, { recursive: true });
}

const median = (store: keyof typeof stores): number =>
  Number(rows.map((row) => row[store]).sort((a, b) => a - b)[ROUNDS / 2]);
const ratio = median("postgres") / median("files");
const growth = Number(rows.at(-1)?.heapMB) - Number(rows[0]?.heapMB);
console.table(rows);
console.log(`Median: files ${median("files")} ms, PostgreSQL ${median("postgres")} ms, ratio ${ratio.toFixed(2)}.`);
console.log(`The heap changed by ${growth.toFixed(1)} MB from the first round to the last.`);
process.exitCode = Number(ratio > 2 || growth > MAX_GROWTH_MB);
