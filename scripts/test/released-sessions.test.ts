/** Sessions that a release has stored open in every later one. If a test here fails, fix the code and leave the files alone. */
import { cpSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { postgresSessions } from "../../packages/adapters/src/postgres-sessions.ts";
import { createAgent, sessionStore, tool } from "../../packages/five-module/src/index.ts";
import { scriptedModel } from "../../packages/scripted-model/src/index.ts";

const released = (path) => join(import.meta.dirname, "released", path);

function copyOf(path) {
  const folder = mkdtempSync(join(tmpdir(), "released-"));
  cpSync(released(path), folder, { recursive: true });
  return sessionStore(folder);
}

async function restored(path) {
  const { Pool } = createRequire(new URL("../../packages/adapters/", import.meta.url))("pg");
  const schema = `released_${process.pid}`;
  const pool = new Pool({ connectionString: process.env.TEST_POSTGRES_URL, options: `-c search_path=${schema}` });
  onTestFinished(() => pool.query(`DROP SCHEMA ${schema} CASCADE`).then(() => pool.end()));
  await pool.query(`CREATE SCHEMA ${schema}; ${readFileSync(released(path), "utf8")}`);
  return postgresSessions(pool);
}

async function start(options) {
  const model = await scriptedModel(["Done."]);
  const agent = createAgent({ model, ...options });
  onTestFinished(() => agent.close().then(model.close));
  return agent;
}

it("assigns the sessions of 0.1.0 to a user with the documented step, and changes nothing else", async () => {
  const sessions = copyOf("0.1.0/home/sessions");
  const files = readdirSync(sessions.dir).filter((name) => name.endsWith(".jsonl"));
  const records = () => files.map((name) => readFileSync(join(sessions.dir, name), "utf8").replace(/.*/, ""));
  const [listed, before] = [sessions.list(), records()];
  const ada = await start({ sessions, sessionId: "tea-shop", userId: "ada" });
  await expect(ada.inspect()).rejects.toThrow(/has no owner/);

  const ownerOf = () => "ada";
  for (const { id } of sessions.list()) sessions.assign(id, ownerOf(id));

  expect([sessions.list(), records()]).toEqual([[], before]);
  const summary = (list) => list.map(({ id, title, createdAt }) => [id, title, createdAt]).sort();
  expect(summary(sessions.list({ userId: "ada" }))).toEqual(summary(listed));
  expect((await ada.inspect()).messages).toHaveLength(10);
  expect((await ada.run("Ready?")).text).toBe("Done.");
  await expect((await start({ sessions, sessionId: "4e1380e436" })).inspect()).rejects.toThrow(/another user/);
});

const stores = { files: () => copyOf("0.3.0/sessions") };
if (process.env.TEST_POSTGRES_URL) stores.PostgreSQL = () => restored("0.3.0/sessions/postgres.sql");

describe.each(Object.entries(stores))("a 0.3.0 session in %s", (_, newStore) => {
  it("keeps its owner, its files, the calls that wait and the ids that are spent", async () => {
    const sessions = await newStore();
    const ran = [];
    const define = (name, more) =>
      tool({
        name,
        description: "",
        parameters: z.looseObject({}),
        run: (args) => `${ran.push([name, args])}`,
        ...more,
      });
    const options = {
      sessions,
      sessionId: "refunds",
      tools: [define("refund", { needsApproval: true }), define("receipt")],
    };
    await expect((await start({ ...options, userId: "bo" })).inspect()).rejects.toThrow(/another user/);
    expect(await sessions.list({ userId: "ada" })).toMatchObject([{ title: "Refund order 7. 谢谢" }]);

    const agent = await start({ ...options, userId: "ada" });
    const { waiting, session } = await agent.inspect();
    expect(waiting).toEqual([{ id: "call_2", name: "refund", args: { order: 8 } }]);
    expect(readFileSync(join(session.dir, "plans/plan-1.md"), "utf8")).toBe("Refund both orders.\n");
    await expect(agent.resume("call_1", { approve: true })).rejects.toThrow(/already/);
    expect((await agent.resume("call_2", { approve: true })).text).toBe("Done.");
    expect(ran).toEqual([
      ["refund", { order: 8 }],
      ["receipt", {}],
    ]);
  });
});
