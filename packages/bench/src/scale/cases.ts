/** Work that users have a lot of. `prepare` lays it out, and `measure` does it in a process of its own. */
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentIgnore } from "@mini-hermes/agent-ignore";
import { createAgent, sessionStore } from "@mini-hermes/five-module";
import { scriptedModel } from "@mini-hermes/scripted-model";

export interface Case {
  label: string;
  size: number;
  prepare(dir: string, size: number): void;
  measure(dir: string, size: number): Promise<void>;
}

export const CASES: Case[] = [
  {
    label: "resume a session of N messages and take a turn",
    size: 10_000,
    prepare: (dir, size) => writeSession(dir, "s", size),
    async measure(dir, size) {
      const model = await scriptedModel(["Done."]);
      const options = { model: { ...model, contextWindow: 1e7 }, sessions: sessionStore(dir), sessionId: "s" };
      const agent = createAgent({ ...options, cwd: dir, home: dir });
      await agent.run("Go on.");
      await agent.close();
      assert.equal(model.requests[0]?.messages.length, size + 2);
    },
  },
  {
    label: "list N sessions",
    size: 5_000,
    prepare(dir, size) {
      for (const n of upTo(size)) writeSession(dir, `s${n}`, 20);
    },
    measure: async (dir, size) => assert.equal(sessionStore(dir).list().length, size),
  },
  {
    label: "N ignore rules: grep 5,000 files, then 200 reads",
    size: 1_000,
    prepare(dir, size) {
      writeFiles(dir, 5_000);
      const rules = upTo(size).map((n) => (n % 2 ? `d${n % 50}/private${n}::R` : `**/*.secret${n}`));
      writeFileSync(join(dir, ".agentignore"), rules.join("\n"));
    },
    async measure(dir) {
      const agent = createAgent({ cwd: dir, home: join(dir, "home"), layers: [agentIgnore()] });
      assert.match((await agent.callTool("grep", { pattern: "needle" })).text, /f4999/);
      for (const n of upTo(200)) assert.equal((await agent.callTool("read", { path: pathOf(n) })).outcome, "ok");
    },
  },
  {
    label: "grep over N files",
    size: 50_000,
    prepare: writeFiles,
    async measure(dir, size) {
      const { text } = await createAgent({ cwd: dir, home: dir }).callTool("grep", { pattern: "needle" });
      assert.ok(text.includes(pathOf(size - 1)), text);
    },
  },
];

const upTo = (count: number): number[] => Array.from({ length: count }, (_, n) => n);
const pathOf = (n: number): string => `d${Math.floor(n / 100)}/f${n}.txt`;

function writeFiles(dir: string, count: number): void {
  for (const n of upTo(count)) {
    if (n % 100 === 0) mkdirSync(join(dir, pathOf(n), ".."));
    writeFileSync(
      join(dir, pathOf(n)),
      `${"some ordinary line of text\n".repeat(40)}${n === count - 1 ? "needle" : ""}`,
    );
  }
}

function writeSession(dir: string, id: string, messages: number): void {
  const header = { type: "session", version: 1, id, project: dir, title: id, createdAt: new Date().toISOString() };
  const records = upTo(messages).map((n) => ({
    type: "message",
    message: { role: n % 2 ? "assistant" : "user", content: `message ${n} `.repeat(30) },
  }));
  writeFileSync(join(dir, `${id}.jsonl`), [header, ...records].map((line) => `${JSON.stringify(line)}\n`).join(""));
}
