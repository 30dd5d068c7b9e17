/** Locks, stalls and many conversations. PostgreSQL joins in when TEST_POSTGRES_URL is set. */
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { mountLayers } from "@mini-hermes/five-module/layer";
import { mem0Memory, openMemory } from "@mini-hermes/mem0-style-memory";
import { call } from "@mini-hermes/scripted-model";
import Libsql from "libsql";
import pg from "pg";
import { describe, expect, it, onTestFinished } from "vitest";
import { folder, world } from "../../memory-rules/test/world.ts";
import { byTopic } from "./embedders.ts";

const server = process.env.TEST_POSTGRES_URL;
const u = { userId: "u" };
const raw = { ...u, infer: false };
const texts = ({ results }) => results.map((each) => each.memory ?? each.text);
const patiently = { timeout: 20_000 };

async function open(url, options = {}) {
  const memory = await openMemory({ url, ...options });
  onTestFinished(() => memory.close());
  return memory;
}

/** The same tests for each way in which a database can stop answering. `block()` returns the function that ends it. */
function stallContract(setUp) {
  it("answers without memory, says so once, and saves the turn when the database is back", async () => {
    const { url, block } = await setUp();
    const w = world(mem0Memory, { url, databaseWaitMs: 100 });
    await w.once("hello", [], { memory: { databaseWaitMs: 60_000 } });
    const { agent, notices } = await w.start(["One.", "Two.", "Three."]);
    await agent.run("hello");
    await expect.poll(async () => (await (await agent.inspect()).status())[0].text, patiently).toContain("4 lines");
    notices.length = 0;

    const unblock = await block();
    expect((await agent.run("Remember that I live in Oslo.")).text).toBe("Two.");
    expect((await agent.run("thanks")).text).toBe("Three.");
    expect(notices).toEqual([expect.stringMatching(/locked .* Continuing without memory/)]);
    await unblock();
    await expect
      .poll(() => w.command("", { memory: { databaseWaitMs: 60_000 } }), patiently)
      .toContain("I live in Oslo");
  });

  it("lets the user interrupt, and closes while the database is still blocked", async () => {
    const { url, block } = await setUp();
    const w = world(mem0Memory, { url, databaseWaitMs: 600_000 });
    const { agent } = await w.start([], { memory: {} });
    await agent.run("hello");
    const impatient = await w.start([call("remember", { text: "I like tea" })], { memory: { databaseWaitMs: 100 } });
    await impatient.agent.inspect();

    const unblock = await block();
    const controller = new AbortController();
    const turn = agent.run("Why does the export stall?", { signal: controller.signal });
    setTimeout(() => controller.abort(), 50);
    await turn;

    await impatient.agent.run("I like tea");
    expect(impatient.model.lastToolResult()).toContain("locked by another process or is not answering");
    await impatient.agent.close();
    expect(impatient.notices.at(-1)).toContain("A turn was not saved to memory");
    await unblock();
  });
}

describe("SQLite", () => {
  function holdTransaction(url, begin) {
    const other = new Libsql(url);
    other.exec(begin);
    onTestFinished(() => other.close());
    return () => other.exec("COMMIT");
  }

  stallContract(async () => {
    const url = join(folder(), "memory.db");
    return { url, block: () => holdTransaction(url, "BEGIN IMMEDIATE") };
  });

  it("opens and reads while another connection writes, and writes as soon as it may", async () => {
    const url = join(folder(), "memory.db");
    const first = await open(url);
    await first.add("Has a kitten", raw);
    await first.close();

    const commit = holdTransaction(url, "BEGIN IMMEDIATE");
    const memory = await open(url);
    const adding = memory.add("Likes tea", raw);
    expect(texts(await memory.search("kitten", u))).toEqual(["Has a kitten"]);
    setTimeout(commit, 20);
    await adding;
    expect(texts(await memory.getAll(u))).toEqual(["Has a kitten", "Likes tea"]);
  });

  it("keeps its locks when the agent searches and reads the folder that holds the database", async () => {
    const w = world(mem0Memory);
    const url = join(w.cwd, "memory.db");
    writeFileSync(join(w.cwd, "notes.txt"), "a pelican");
    const reads = ["memory.db", "memory.db-wal", "memory.db-shm"].map((path) => call("read", { path }));
    const { agent, model } = await w.start(["ok", [call("grep", { pattern: "pelican" }), ...reads]], {
      memory: { url },
    });
    await agent.run("hello");
    await agent.run("look around");
    expect(model.lastToolResult()).toMatch(/database/);

    // A process that believes it is the only user deletes the write-ahead log when it closes the file.
    const script = `const db = new (require(process.argv[1]))(process.argv[2]);
      db.exec("INSERT INTO memory_inbox VALUES ('other', '[]')"); db.close();`;
    const libsql = createRequire(import.meta.url).resolve("libsql");
    expect(spawnSync(process.execPath, ["-e", script, libsql, url]).status).toBe(0);
    expect(existsSync(`${url}-wal`)).toBe(true);
  });

  it("says when a reader keeps deleted text in the file, and erases it afterwards", async () => {
    const w = world(mem0Memory);
    const url = join(w.home, "memory", "memory.db");
    const notices = [];
    const memory = await open(url, { onNotice: (text) => notices.push(text) });
    const [{ id }] = (await memory.add("zu7q", raw)).results;

    const commit = holdTransaction(url, "BEGIN; SELECT COUNT(*) FROM memory_facts");
    expect(await memory.delete(id)).toBe(true);
    expect(notices).toEqual([expect.stringContaining("a copy remains")]);
    expect(w.stored()).toContain("zu7q");
    commit();
    await expect.poll(() => w.stored().includes("zu7q"), patiently).toBe(false);
  });

  it.runIf(process.platform === "linux")("shares one connection among conversations, and gives it back", async () => {
    const home = folder();
    const leadsHome = (fd) => existsSync(`/proc/self/fd/${fd}`) && readlinkSync(`/proc/self/fd/${fd}`).startsWith(home);
    const openFiles = () => readdirSync("/proc/self/fd").filter(leadsHome).length;

    const conversations = await converse(30, { home });
    expect(openFiles()).toBe(3);
    await Promise.all(conversations.map((each) => each.close()));
    expect(openFiles()).toBe(0);
  });

  it.runIf(process.env.TEST_BUBBLEWRAP)("says that the disk is full, and does not advise moving the file away", () => {
    const home = folder();
    const program = `
      import { writeFile } from "node:fs/promises";
      import { openMemory } from "@mini-hermes/mem0-style-memory";
      const url = process.argv[1] + "/memory.db";
      await (await openMemory({ url })).close();
      await writeFile(url + ".filler", Buffer.alloc(2e6)).catch(() => {});
      await openMemory({ url }).catch((error) => console.log(error.message));`;
    const smallDisk = ["--dev-bind", "/", "/", "--size", "1000000", "--tmpfs", home];
    const node = [process.execPath, "--import=tsx", "--conditions=mini-hermes-source", "--input-type=module"];
    const { stdout } = spawnSync("bwrap", [...smallDisk, ...node, "-e", program, home], { cwd: import.meta.dirname });
    expect(String(stdout)).toContain("The disk is full. Free some space");
  });

  it("does not share a connection whose file was deleted", async () => {
    const dir = folder();
    await (await open(join(dir, "memory.db"))).add("Has a kitten", raw);
    rmSync(dir, { recursive: true });
    expect(texts(await (await open(join(dir, "memory.db"))).getAll(u))).toEqual([]);
  });
});

/** Starts conversations that each have a layer of their own, and takes one turn in each. */
function converse(count, { home = folder(), url }) {
  return Promise.all(
    Array.from({ length: count }, async (_, n) => {
      const layer = mem0Memory({ url, databaseWaitMs: 60_000 });
      const onEvent = (event) => expect.soft(event.type).not.toBe("notice");
      const conversation = await mountLayers([layer], { home, cwd: home, userId: `user ${n}`, onEvent });
      await conversation.beforeTurn("hello");
      await conversation.afterTurn("Hello.");
      return conversation;
    }),
  );
}

describe.skipIf(!server)("PostgreSQL", () => {
  async function query(url, statement) {
    const client = new pg.Client(url);
    await client.connect();
    return (await client.query(statement).finally(() => client.end())).rows;
  }

  async function newDatabase() {
    const name = `memory_test_${randomUUID().replaceAll("-", "")}`;
    await query(server, `CREATE DATABASE ${name}`);
    onTestFinished(() => query(server, `DROP DATABASE ${name} WITH (FORCE)`));
    return { name, url: Object.assign(new URL(server), { pathname: name }).href };
  }

  /** A proxy in front of the server, which can stop passing bytes on. */
  stallContract(async () => {
    const url = new URL((await newDatabase()).url);
    const target = { host: url.hostname, port: Number(url.port) };
    let gate = Promise.resolve();
    const proxy = createServer((client) => {
      const upstream = connect(target);
      for (const [from, to] of [
        [client, upstream],
        [upstream, client],
      ]) {
        from.on("data", (chunk) => gate.then(() => to.write(chunk)));
        from.on("error", () => {}).on("close", () => gate.then(() => to.destroy()));
      }
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    function block() {
      let unblock;
      gate = new Promise((resolve) => (unblock = resolve));
      return unblock;
    }
    return { url: Object.assign(url, { host: `127.0.0.1:${proxy.address().port}` }).href, block };
  });

  it("shares one pool among conversations, and gives it back", async () => {
    const { name, url } = await newDatabase();
    const connections = async () =>
      (await query(server, `SELECT 1 FROM pg_stat_activity WHERE datname = '${name}'`)).length;
    const conversations = await converse(200, { url });
    expect(await connections()).toBeLessThanOrEqual(10);
    await Promise.all(conversations.map((each) => each.close()));
    await expect.poll(connections, patiently).toBe(0);
  });

  it("serves other users while 100 appends wait for one user's lock, and then stores them all", async () => {
    const { url } = await newDatabase();
    const memory = await open(url);
    const holder = new pg.Client(url);
    await holder.connect();
    await holder.query("SELECT pg_advisory_lock(hashtextextended('mini-hermes user:u', 0))");

    const append = (n, userId) =>
      memory.transcripts.append([{ speaker: "a", text: `${n}` }], { userId, sessionId: "s" });
    const waiting = Array.from({ length: 100 }, (_, n) => append(n, "u"));
    await append(0, "other");
    await holder.end();
    await Promise.all(waiting);
    expect(await memory.transcripts.delete({ ...u, sessionId: "s" })).toBe(100);
  });

  it("works when the default isolation level is stricter, and pgvector is in another schema", async () => {
    const { name, url } = await newDatabase();
    await query(url, `CREATE SCHEMA "Other"; CREATE EXTENSION vector SCHEMA "Other"`);
    await query(url, `ALTER DATABASE ${name} SET default_transaction_isolation = 'repeatable read'`);
    // Different URLs get different pools, as different processes would.
    const memories = await Promise.all(
      [0, 1, 2, 3].map((n) => open(`${url}?application_name=${n}`, { embedder: byTopic })),
    );
    await Promise.all(memories.flatMap((memory, n) => [memory.add(`fact ${n}`, raw), memory.add("Has a kitten", raw)]));
    expect(texts(await memories[0].getAll(u))).toHaveLength(5);
    expect(await memories[0].search("pet", u)).toEqual({
      results: [expect.objectContaining({ memory: "Has a kitten" })],
    });
  });

  it("gives advice that fits the cause", async () => {
    const user = `user_${randomUUID().replaceAll("-", "")}`;
    await query(server, `CREATE ROLE ${user} LOGIN PASSWORD 'pw'`);
    onTestFinished(() => query(server, `DROP ROLE ${user}`));
    const { url } = await newDatabase();
    const as = (changes) =>
      openMemory({ url: Object.assign(new URL(url), { username: user, password: "pw" }, changes).href });

    await expect(as({ password: "wrong" })).rejects.toThrow("Check the user name and the password");
    await expect(as({ pathname: "missing" })).rejects.toThrow("Create that database");
    await expect(as()).rejects.toThrow("run CREATE EXTENSION vector");
    await query(url, "CREATE EXTENSION vector; REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    await expect(as()).rejects.toThrow("GRANT USAGE, CREATE ON SCHEMA");
    await open(url);
    await expect(as()).rejects.toThrow("access to the memory_… tables");
  });
});
