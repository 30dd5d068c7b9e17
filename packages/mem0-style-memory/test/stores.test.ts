/** One contract, on both databases. PostgreSQL joins in when TEST_POSTGRES_URL is set. */
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { mem0Memory, openMemory } from "@mini-hermes/mem0-style-memory";
import { call } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import Libsql from "libsql";
import pg from "pg";
import { describe, expect, it, onTestFinished } from "vitest";
import { folder, world } from "../../memory-rules/test/world.ts";
import { byTopic, longer, reversed } from "./embedders.ts";

const server = process.env.TEST_POSTGRES_URL;

async function onPostgres(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

describe("SQLite", () =>
  contract({
    newUrl: async () => join(folder(), "memory.db"),
    execute: async (url, statement) => new Libsql(url).exec(statement),
  }));

describe.skipIf(!server)("PostgreSQL", () =>
  contract({
    async newUrl() {
      const name = `memory_test_${randomUUID().replaceAll("-", "")}`;
      await onPostgres(server, `CREATE DATABASE ${name}`);
      onTestFinished(() => onPostgres(server, `DROP DATABASE ${name} WITH (FORCE)`));
      return Object.assign(new URL(server), { pathname: name }).href;
    },
    execute: onPostgres,
  }),
);

function contract({ newUrl, execute }) {
  const u = { userId: "u" };
  const raw = { ...u, infer: false };
  const texts = ({ results }) => results.map((each) => each.memory ?? each.text);

  async function open(options = {}, facts = []) {
    const url = options.url ?? (await newUrl());
    const memory = await openMemory({ ...options, url });
    onTestFinished(() => memory.close());
    const ids = [];
    for (const text of facts) ids.push((await memory.add(text, raw)).results[0].id);
    return { memory, url, ids };
  }

  function writer(url, name, count) {
    const node = ["--import=tsx", "--conditions=mini-hermes-source", "writer.ts", "u", name, String(count)];
    const env = { ...process.env, STORE_URL: url };
    return spawn(process.execPath, node, { cwd: import.meta.dirname, env, stdio: ["ignore", "pipe", "inherit"] });
  }

  it("no longer finds the lines of a fact that was deleted or updated", async () => {
    const { memory, ids } = await open({}, ["Lives in Oslo", "Likes tea"]);
    for (const text of ["I live in Oslo.", "I like tea.", "I play the cello."]) {
      await memory.transcripts.append([{ speaker: "Ada", text }], { ...u, sessionId: text });
    }
    await memory.delete(ids[0]);
    await memory.update(ids[1], "Likes coffee");
    expect(texts(await memory.transcripts.search("Oslo, tea or cello?", u))).toEqual(["I play the cello."]);
  });

  it("adds, updates, explains and erases a fact, and keeps it across a restart", async () => {
    const first = await open({}, ["Lives in Oslo", "Likes tea"]);
    const [id] = first.ids;
    expect((await first.memory.add("  lives in OSLO.", raw)).results).toMatchObject([{ event: "NONE", id }]);
    await first.memory.update(id, "Lives in Lima");
    await first.memory.close();

    const { memory } = await open({ url: first.url });
    expect(texts(await memory.getAll(u))).toEqual(["Lives in Lima", "Likes tea"]);
    expect(texts(await memory.search("Oslo", u))).toEqual([]);
    expect(await memory.history(id)).toMatchObject([
      { event: "ADD", memory: "Lives in Oslo" },
      { event: "UPDATE", rule: "correct", memory: "Lives in Lima", previous: "Lives in Oslo" },
    ]);
    expect([await memory.delete(id), await memory.delete(id)]).toEqual([true, false]);
    expect([await memory.get(id), await memory.history(id), texts(await memory.search("Lima", u))]).toEqual([
      null,
      [],
      [],
    ]);
  });

  it("finds words in any script and any form", async () => {
    const cases = {
      广场: "我每天晚上去人民广场跑步",
      猫: "家里养了一只猫",
      东京: "下周用iPhone去东京",
      ラーメン: "好きな食べ物はラーメンです",
      서울: "서울에서 일해요",
      กาแฟ: "ฉันชอบกาแฟมาก",
      МОСКВА: "Мой город — Москва",
      قهوة: "أشرب قهوة كل يوم",
      किताब: "यह मेरी किताब है",
      cafe: "The Café is shut",
      running: "Runs on Sundays",
      buy: "Bought a kayak",
    };
    const { memory } = await open({}, Object.values(cases));
    for (const [query, text] of Object.entries(cases)) expect(texts(await memory.search(query, u))).toEqual([text]);
  });

  it("takes any query as plain text", async () => {
    const { memory } = await open({ embedder: byTopic }, ["it's a NEAR miss\0 \ud83d"]);
    await memory.transcripts.append([{ speaker: "a", text: "near\0 \ud83d" }], { ...u, sessionId: "s" });
    const examples = ['"near', "NEAR(a b) OR *", "'; DROP TABLE memory_facts; --", "\0\ud83d", "", "__proto__ $1 ?"];
    const search = async (query) => {
      expect((await memory.search(query, u)).warnings).toBeUndefined();
      expect((await memory.transcripts.search(query, u)).warnings).toBeUndefined();
    };
    await fc.assert(fc.asyncProperty(fc.string({ unit: "binary" }), search), {
      numRuns: 25,
      examples: examples.map((query) => [query]),
    });
    expect(texts(await memory.search('"near', u))).toEqual(["it's a NEAR miss �"]);
  });

  it("shows the parts of a score, and counts a keyword that the vectors miss", async () => {
    const { memory } = await open({ embedder: byTopic }, ["Has a kitten", "Ticket ZX-81 is about tea", "Owns a kayak"]);
    const { results } = await memory.search("which pet, and ZX-81?", u);
    expect(results.toSorted((a, b) => a.memory.localeCompare(b.memory))).toMatchObject([
      { memory: "Has a kitten", signals: { semantic: expect.closeTo(1), keyword: 0, entity: 0 } },
      { memory: "Ticket ZX-81 is about tea", signals: { semantic: 0, entity: 0.5 } },
    ]);
    for (const { score, signals } of results) {
      expect(score).toBeCloseTo((signals.semantic + signals.keyword + signals.entity) / 2.5);
    }
  });

  it("finds the nearest vector among a thousand, and one that another connection adds", async () => {
    const embedder = async (list) =>
      list.map((text) =>
        Array.from({ length: 64 }, (_, at) => Math.sin((Number(text.match(/\d+/)) + 1) * (at + 1) ** 2)),
      );
    const { memory, url } = await open({ embedder });
    await memory.add(
      Array.from({ length: 1000 }, (_, n) => ({ role: "user", content: `a${n}` })),
      raw,
    );
    expect(texts(await memory.search("b17", { ...u, topK: 1 }))).toEqual(["a17"]);
    await open({ url, embedder }, ["a5000"]);
    expect(texts(await memory.search("b5000", { ...u, topK: 1 }))).toEqual(["a5000"]);
  });

  it.each([
    ["one of the same size", byTopic, reversed],
    ["one of another size", byTopic, longer],
    ["the first", undefined, byTopic],
  ])("indexes again when the embedder is changed to %s", async (_, before, embedder) => {
    const { url } = await open({ embedder: before }, ["Has a kitten", "Likes oolong"]);
    const progress = [];
    for (let run = 0; run < 2; run++) {
      const { memory } = await open({ url, embedder, onProgress: (each) => progress.push(each) });
      expect(texts(await memory.search("pet", u))).toEqual(["Has a kitten"]);
    }
    expect(progress).toEqual([{ done: 2, total: 2 }]);
  });

  it("keeps a fact while the embedder is down, says so, and catches up", async () => {
    let isDown = true;
    const embedder = (list) => (isDown ? Promise.reject(new Error("down")) : byTopic(list));
    const { memory } = await open({ embedder }, ["Has a kitten"]);
    expect(await memory.search("kitten", u)).toMatchObject({
      results: [{ memory: "Has a kitten" }],
      warnings: expect.arrayContaining([expect.stringMatching(/only keywords.*down/)]),
    });
    isDown = false;
    expect(texts(await memory.search("pet", u))).toEqual(["Has a kitten"]);
  });

  it("archives what has expired", async () => {
    let now = new Date(2026, 0, 7).getTime();
    const { memory } = await open({ now: () => now });
    await memory.add("I am in Lisbon until Friday.", u);
    expect(texts(await memory.search("Lisbon", u))).toHaveLength(1);
    now += 4 * 86_400_000;
    expect(texts(await memory.search("Lisbon", u))).toEqual([]);
    expect((await memory.getAll({ ...u, archived: true })).results).toMatchObject([{ tier: "archived" }]);
  });

  it("lets no user see, change or sway another's memories", async () => {
    const { memory, ids } = await open({ embedder: byTopic }, ["locker 42"]);
    await memory.transcripts.append([{ id: "1", speaker: "a", text: "locker 42" }], { ...u, sessionId: "s" });
    const before = await memory.search("locker 42", u);

    for (const userId of ["U", "u ", "%", "u' OR '1'='1"]) {
      const other = { userId };
      const lists = [memory.getAll(other), memory.search("locker", other), memory.transcripts.search("locker", other)];
      expect((await Promise.all(lists)).flatMap(texts)).toEqual([]);
      expect([await memory.get(ids[0], other), await memory.history(ids[0], other)]).toEqual([null, []]);
      expect(await memory.delete(ids[0], other)).toBe(false);
      expect(await memory.transcripts.delete({ userId, sessionId: "s" })).toBe(0);
      await expect(memory.update(ids[0], "locker 7", other)).rejects.toThrow("No memory has that id");
      await memory.add("locker 9", { userId, infer: false });
    }
    await expect(memory.getAll({ userId: "u\0x" })).rejects.toThrow("NUL");
    await expect(memory.delete(ids[0], { userId: undefined })).rejects.toThrow("userId");
    expect(await memory.search("locker 42", u)).toEqual(before);
  });

  it("keeps transcripts masked and unrepeated, and deletes them by session", async () => {
    const { memory } = await open();
    const lines = [
      { id: "1", speaker: "Ann", text: "How long have you had the kayak?", at: "2026-03-01T10:00:00Z" },
      { id: "2", speaker: "Bo", text: "Since March. The shed's password is hunter22", at: "2026-03-01T10:01:00Z" },
    ];
    for (const sessionId of ["a", "a", "b"]) await memory.transcripts.append(lines, { ...u, sessionId });
    expect(await memory.transcripts.delete({ ...u, sessionId: "b" })).toBe(2);
    expect((await memory.transcripts.search("How long has Bo had a kayak?", u)).results).toMatchObject([
      { id: "2", sessionId: "a", text: "Since March. [secret]", at: "2026-03-01T10:01:00.000Z" },
      { id: "1", sessionId: "a" },
    ]);
    expect(texts(await memory.transcripts.search("what happened on 1 March 2026", u))).toHaveLength(2);
  });

  it("serves the agent's layer", async () => {
    const w = world(mem0Memory, { url: await newUrl(), embedder: byTopic });
    await w.once("My kitten is called Miso.", [], { asks: ['{"facts":[{"text":"Has a kitten","kind":"fact"}]}'] });
    const next = await w.once("Any pet?", [call("recall", { query: "Miso" })]);
    expect(next.notes()).toEqual([expect.stringContaining("Has a kitten"), expect.stringContaining("called Miso")]);
    expect(next.model.lastToolResult()).toContain("called Miso");
    expect(next.notices.filter((text) => !text.startsWith("Recalled"))).toEqual([]);
  });

  it("lets two processes create the store and write at once", async () => {
    const url = await newUrl();
    const exits = ["left", "right"].map((name) => once(writer(url, name, 40), "exit"));
    expect((await Promise.all(exits)).map(([code]) => code)).toEqual([0, 0]);
    expect(texts(await (await open({ url })).memory.getAll(u))).toHaveLength(120);
  });

  it("loses nothing that it acknowledged before a kill", async () => {
    const url = await newUrl();
    const child = writer(url, "fact", Infinity);
    let printed = "";
    for await (const chunk of child.stdout) {
      printed += chunk;
      if (printed.length > 200) child.kill("SIGKILL");
    }
    const { memory } = await open({ url });
    const acknowledged = printed.trim().split("\n");
    expect(texts(await memory.getAll(u))).toEqual(expect.arrayContaining(acknowledged));
    expect(texts(await memory.search(acknowledged.at(-1), u))[0]).toBe(acknowledged.at(-1));
  });

  it("refuses a newer schema by name", async () => {
    const { memory, url } = await open();
    await memory.close();
    await execute(url, "UPDATE memory_schema SET version = 2");
    await expect(openMemory({ url })).rejects.toThrow(/schema 2.*Upgrade/);
  });
}
