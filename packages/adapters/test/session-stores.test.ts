/** One contract for both session stores. The PostgreSQL half runs when TEST_POSTGRES_URL is set. */
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { postgresSessions } from "@mini-hermes/adapters/postgres-sessions";
import { builtinTools, createAgent, sessionStore, tool } from "@mini-hermes/five-module";
import { SessionInUse, WrongOwner } from "@mini-hermes/five-module/sessions";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import pg from "pg";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";

const url = process.env.TEST_POSTGRES_URL;
const folder = () => mkdtempSync(join(tmpdir(), "t-"));
const echo = ({ messages }) => `re: ${messages.at(-1).content}`;
const texts = (messages) => messages.map(({ content }) => content);
const user = (content) => ({ type: "message", message: { role: "user", content } });
const origin = { project: "/p", notice() {} };

/** A pool on an empty schema. */
async function newPool() {
  const schema = `test_${randomUUID().replaceAll("-", "")}`;
  const pool = new pg.Pool({ connectionString: url, options: `-c search_path=${schema}` });
  await pool.query(`CREATE SCHEMA ${schema}`);
  onTestFinished(() => pool.query(`DROP SCHEMA ${schema} CASCADE`).then(() => pool.end()));
  return pool;
}

async function start(sessions, sessionId, { script = echo, ...options } = {}) {
  const model = await scriptedModel(script);
  const agent = createAgent({ model, sessions, sessionId, cwd: tmpdir(), ...options });
  onTestFinished(() => agent.close().finally(model.close));
  return { agent, model };
}

async function talk(sessions, id, message, options) {
  const { agent, model } = await start(sessions, id, options);
  await agent.run(message).finally(() => agent.close());
  return model;
}

const stores = { files: async () => sessionStore(folder()) };
if (url) stores.PostgreSQL = async () => postgresSessions(await newPool());

describe.each(Object.entries(stores))("sessions in %s", (_, newStore) => {
  const ids = async (sessions, filter) => (await sessions.list(filter)).map(({ id }) => id);

  it("have every message by the time a turn returns, and go on with the same request, state and usage", async () => {
    const sessions = await newStore();
    const first = await start(sessions, "s", { script: [call("time"), "one"] });
    await first.agent.run("go");
    expect(await sessions.messages("s")).toHaveLength(4);
    const { session, usage } = await first.agent.inspect();
    session.state.set("plan", { on: true });
    await first.agent.close();

    const { agent, model } = await start(sessions, "s");
    const resumed = await agent.inspect();
    expect([resumed.session.state.get("plan"), resumed.usage]).toEqual([{ on: true }, usage]);
    await agent.run("again");
    expect(JSON.stringify(model.requests[0].messages.slice(0, 4))).toBe(
      JSON.stringify(first.model.requests[1].messages),
    );
  });

  it("give back any text and any JSON exactly", async () => {
    const sessions = await newStore();
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("\0", "\ud800", "'); DROP TABLE x; --", "\\u0000"),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(text, { minLength: 1 }), fc.jsonValue(), async (contents, value) => {
        const records = [...contents.map(user), { type: "state", key: contents[0], value }];
        const writer = await sessions.open(randomUUID(), origin);
        for (const record of records) writer.append(record);
        await writer.close();
        const again = await sessions.open(writer.id, origin);
        await again.close();
        expect(JSON.stringify(again.records)).toBe(JSON.stringify(records));
      }),
      { numRuns: 25 },
    );
  });

  it("are not stored, and have no owner, before their first message", async () => {
    const sessions = await newStore();
    const { agent } = await start(sessions, "s", { userId: "ada" });
    (await agent.inspect()).session.state.set("early", 1);
    expect(await ids(sessions, { userId: "ada" })).toEqual([]);
    await agent.close();
    await expect(async () => sessions.messages("s")).rejects.toThrow(/no stored session/);
    await talk(sessions, "s", "mine", { userId: "bo" });
    expect(await ids(sessions, { userId: "bo" })).toEqual(["s"]);
  });

  it("open and delete only for their owner, whom the error does not name, even while they are in use", async () => {
    const sessions = await newStore();
    const ada = await start(sessions, "s", { userId: "ada" });
    await ada.agent.run("my secret");
    for (const isOpen of [true, false]) {
      if (!isOpen) await ada.agent.close();
      for (const userId of ["bo", "Ada", undefined]) {
        const { agent, model } = await start(sessions, "s", userId && { userId });
        const error = await agent.run("what did I say?").catch((thrown) => thrown);
        expect([error instanceof WrongOwner, error.message.includes("ada"), model.requests]).toEqual([true, false, []]);
        await agent.open("other");
        await expect(agent.open("s~0")).rejects.toThrow(WrongOwner);
        await expect(agent.deleteSession("s")).rejects.toThrow(WrongOwner);
        await agent.close();
      }
    }
    expect(texts(await sessions.messages("s"))).toEqual(["my secret", "re: my secret"]);
  });

  it("are listed for one user, latest first, with their forks and without their child agents", async () => {
    const sessions = await newStore();
    await talk(sessions, "old", "first\nwords", { userId: "ada" });
    await talk(sessions, "bos", "hello", { userId: "bo" });
    await talk(sessions, "nobodys", "hello");
    const { agent } = await start(sessions, "old", { userId: "ada" });
    await (await agent.inspect()).session.spawn("a task");
    // Outside a turn, the child's usage is stored in the background. Closing waits for it, so the fork is the latest.
    await agent.close();
    const fork = await (await start(sessions, "old", { userId: "ada" })).agent.fork();
    await sessions.rename(fork.id, " A better\nname");

    expect(await sessions.list({ userId: "ada" })).toMatchObject([
      { id: fork.id, title: "A better name", userId: "ada", parent: "old", reason: "fork" },
      { id: "old", title: "first words", userId: "ada" },
    ]);
    expect([await ids(sessions), await ids(sessions, { userId: "bo", project: "/elsewhere" })]).toEqual([
      ["nobodys"],
      [],
    ]);
    for (const userId of [undefined, null, ""]) await expect(ids(sessions, { userId })).rejects.toThrow(/userId is/);
  });

  it("that have no owner open for a user only after they are assigned, and cannot be assigned again", async () => {
    const sessions = await newStore();
    await talk(sessions, "s", "one");
    await expect(talk(sessions, "s", "two", { userId: "ada" })).rejects.toThrow(/sessions\.assign/);
    await sessions.assign("s", "ada");
    await sessions.assign("s", "ada");
    await expect(async () => sessions.assign("s", "bo")).rejects.toThrow(WrongOwner);
    await talk(sessions, "s", "two", { userId: "ada" });
    expect([texts(await sessions.messages("s")), await ids(sessions)]).toEqual([
      ["one", "re: one", "two", "re: two"],
      [],
    ]);
  });

  it("have one writer at a time, whether they are new or not", async () => {
    const sessions = await newStore();
    for (const length of [2, 4]) {
      const agents = await Promise.all([1, 2, 3].map(async () => (await start(sessions, "s")).agent));
      const results = await Promise.allSettled(agents.map((agent) => agent.run("me")));
      expect(results.filter(({ reason }) => reason instanceof SessionInUse)).toHaveLength(2);
      await expect(async () => sessions.remove("s")).rejects.toThrow(SessionInUse);
      await Promise.all(agents.map((agent) => agent.close()));
      expect(await sessions.messages("s")).toHaveLength(length);
    }
  });

  it("answer a call that a crash left open, but not one that waits for approval", async () => {
    const sessions = await newStore();
    const calls = ["a", "b"].map((id) => ({ id, type: "function", function: { name: "f", arguments: "{}" } }));
    const writer = await sessions.open("s", origin);
    writer.append(user("go"));
    writer.append({ type: "message", message: { role: "assistant", content: null, tool_calls: calls } });
    writer.append({ type: "state", key: "waitingCalls", value: [{ id: "b" }] });
    await writer.flush();
    expect((await sessions.messages("s")).slice(2)).toMatchObject([
      { tool_call_id: "a", content: expect.stringMatching(/interrupted/) },
    ]);
    await writer.close();
    await expect(writer.flush()).rejects.toThrow(/not saved/);
  });

  it("keep the earlier parts after a compression, and go on from the latest", async () => {
    const sessions = await newStore();
    const writer = await sessions.open("s", origin);
    writer.append(user("long"));
    writer.append({ type: "state", key: "k", value: 1 });
    writer.continueWith([user("short").message]);
    await writer.close();
    const { agent } = await start(sessions, "s");
    await agent.run("more");
    expect([texts(await sessions.messages("s~0")), texts(await sessions.messages("s"))]).toEqual([
      ["long"],
      ["short", "more", "re: more"],
    ]);
    expect((await agent.inspect()).session.state.get("k")).toBe(1);
  });

  it("keep an oversized result where history says that it is, in a fork too", async () => {
    const sessions = await newStore();
    const whole = Array.from({ length: 30_000 }, (_, line) => `line ${line}`).join("\n");
    const tools = [tool({ name: "big", description: "", parameters: z.object({}), run: () => whole }), ...builtinTools];
    const first = await talk(sessions, "s", "go", { tools, script: [call("big"), "ok"] });
    const fileIn = (text) => /\/\S+\/results\/[\w.-]+\w/.exec(text)[0];

    const { agent } = await start(sessions, "s", { tools });
    expect((await agent.inspect()).messages[2].content).toBe(first.lastToolResult());
    expect(readFileSync(fileIn(first.lastToolResult()), "utf8")).toBe(whole);
    const { id } = await agent.fork();
    await agent.deleteSession("s");
    await agent.close();
    const { messages } = await (await start(sessions, id)).agent.inspect();
    expect(readFileSync(fileIn(messages[2].content), "utf8")).toBe(whole);
  });

  it("keep the files that a layer writes, changes and removes in their folder", async () => {
    const sessions = await newStore();
    async function edit(change) {
      const { agent } = await start(sessions, "s");
      await agent.run("hi");
      const result = change(join((await agent.inspect()).session.dir, "plans"));
      await agent.close();
      return result;
    }
    await edit((plans) => {
      mkdirSync(plans, { recursive: true });
      for (const name of ["1.md", "计划 2.md"]) writeFileSync(join(plans, name), "old");
    });
    await edit((plans) => [rmSync(join(plans, "1.md")), writeFileSync(join(plans, "计划 2.md"), Buffer.of(0, 255, 1))]);
    const files = await edit((plans) => readdirSync(plans).map((name) => [name, [...readFileSync(join(plans, name))]]));
    expect(files).toEqual([["计划 2.md", [0, 255, 1]]]);
  });

  it("are deleted with their child agents", async () => {
    const sessions = await newStore();
    const children = [];
    const { agent } = await start(sessions, "s", {
      userId: "ada",
      onEvent: (e) => e.type === "child" && children.push(e.id),
    });
    await agent.run("hi");
    await (await agent.inspect()).session.spawn("a task");
    expect(await sessions.messages(children[0])).toHaveLength(2);
    await agent.deleteSession("s");
    for (const id of ["s", children[0]]) await expect(async () => sessions.messages(id)).rejects.toThrow(/no stored/);
  });

  it("refuse an id that could be a path", async () => {
    await expect(talk(await newStore(), "../out", "hi")).rejects.toThrow(/cannot be a session id/);
  });
});

describe.runIf(url)("a server on PostgreSQL", () => {
  /** The pool as one server sees it. `link.through` decides what happens to each of its queries. */
  function unreliable(pool) {
    const link = { through: (send) => send(), query: (...args) => link.through(() => pool.query(...args)) };
    return link;
  }

  it("that stalls loses the session, and when it wakes it writes no message and no file", async () => {
    const pool = await newPool();
    const [link, sessions] = [unreliable(pool), postgresSessions(pool)];
    const stalled = await start(postgresSessions(link, { leaseMs: 100 }), "s");
    await stalled.agent.run("one");
    const { dir } = (await stalled.agent.inspect()).session;
    writeFileSync(join(dir, "plan.md"), "first");
    await stalled.agent.run(`see ${dir}/plan.md`);

    let wake;
    const awake = new Promise((resolve) => (wake = resolve));
    link.through = (send) => awake.then(send);
    const late = stalled.agent.run("late").catch((error) => error.message);
    const { agent } = await start(sessions, "s");
    const { session, messages } = await vi.waitFor(() => agent.inspect(), 10_000);
    writeFileSync(join(dir, "plan.md"), "late");
    wake();

    expect(await late).toMatch(/not saved.*lease/s);
    await stalled.agent.close();
    expect([messages[2].content, existsSync(dir)]).toEqual([`see ${session.dir}/plan.md`, false]);
    await expect(talk(sessions, "s", "third")).rejects.toThrow(SessionInUse);
    await agent.close();
    expect(await sessions.messages("s")).toHaveLength(4);
    expect((await pool.query("SELECT content FROM agent_session_files")).rows).toEqual([
      { content: Buffer.from("first") },
    ]);
    expect(existsSync(session.dir)).toBe(false);
  });

  it("keeps an idle session for longer than one lease", async () => {
    const pool = await newPool();
    const sessions = postgresSessions(pool, { leaseMs: 900 });
    await (await start(sessions, "s")).agent.run("one");
    const until = async () =>
      (await pool.query("SELECT lease_until FROM agent_sessions")).rows[0].lease_until.getTime();
    const first = await until();
    await vi.waitFor(async () => expect(await until()).toBeGreaterThan(first + 900), 20_000);
    await expect(talk(sessions, "s", "two")).rejects.toThrow(SessionInUse);
  });

  it.each([
    ["queries", () => Promise.reject(new Error("connection lost"))],
    ["replies", (send) => send().then(() => Promise.reject(new Error("connection lost")))],
  ])("whose %s are lost says so, and later stores each message once", async (_, through) => {
    const link = unreliable(await newPool());
    const sessions = postgresSessions(link);
    const { agent } = await start(sessions, "s");
    await agent.inspect();
    link.through = through;
    await expect(agent.run("one")).rejects.toThrow(/database cannot be used.*connection lost/s);
    link.through = (send) => send();
    await agent.run("two");
    expect(texts(await sessions.messages("s"))).toEqual(["one", "re: one", "two", "re: two"]);
  });

  it("can create the tables at the same moment as others", async () => {
    const pool = await newPool();
    expect(await Promise.all([1, 2, 3, 4].map(() => postgresSessions(pool).list()))).toEqual([[], [], [], []]);
  });

  it("refuses a session from a newer release", async () => {
    const pool = await newPool();
    await talk(postgresSessions(pool), "s", "one");
    await pool.query("UPDATE agent_sessions SET version = 7");
    await expect(talk(postgresSessions(pool), "s", "two")).rejects.toThrow(/version 7/);
  });
});

it("says what to give postgresSessions in place of a URL", () => {
  expect(() => postgresSessions("postgres://example")).toThrow(/new pg\.Pool/);
});
