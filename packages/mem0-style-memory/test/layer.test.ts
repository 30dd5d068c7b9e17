import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mem0Memory, openMemory } from "@mini-hermes/mem0-style-memory";
import { createAgent } from "@mini-hermes/mem0-style-memory/agent";
import { memoryRules } from "@mini-hermes/memory-rules";
import { call } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { layerContract } from "../../memory-rules/test/layer-contract.ts";
import { folder, world } from "../../memory-rules/test/world.ts";
import { byTopic, reversed } from "./embedders.ts";

layerContract(mem0Memory);

const said = "Explain why the nightly export stalls.";
const answer = "The nightly export stalls because the cursor is never closed.";

it("takes step 6's place, and says that semantic search is off", async () => {
  const home = folder();
  const agent = createAgent({ cwd: folder(), home });
  const memory = (await (await agent.inspect()).status()).filter(({ layer }) => layer === "memory");
  expect(memory).toMatchObject([{ text: expect.stringContaining("Semantic search is off") }]);
  expect(existsSync(join(home, "memory"))).toBe(false);
  await agent.close();
});

it("moves step 6's facts in, with their history, and leaves no copy", async () => {
  const w = world(mem0Memory);
  const stepSix = { layers: [memoryRules()] };
  await w.command("add My name is Ada", stepSix);
  await w.command("add My name is Bo", { ...stepSix, userId: "bo" });
  expect((await w.once("hello")).system()).toContain("My name is Ada");
  expect(await w.command(`why ${await w.idOf("Ada")}`)).toContain("user-said-so");

  await w.command(`forget ${await w.idOf("Ada")}`);
  expect(w.stored()).not.toContain("is Ada");
  expect(await w.command("", { userId: "bo" })).toContain("Bo");
});

it("answers before it learns, and counts the calls", async () => {
  const w = world(mem0Memory);
  await w.command("add I live in Oslo");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const usage = { input: 1_000_000, output: 0 };
  const asks = [() => held, { text: '{"memory":[{"fact":0,"event":"UPDATE","id":0}]}', usage }];
  const { agent } = await w.start(["Congratulations!"], { asks });
  expect((await agent.run("I moved to Lima.")).text).toBe("Congratulations!");

  release('{"facts":["Lives in Lima"]}');
  await expect.poll(() => w.command(""), { timeout: 30_000 }).toMatch(/^\w+ +resident +user +Lives in Lima$/);
  expect((await agent.inspect()).usage.input).toBeGreaterThan(1_000_000);
});

it("retires a fact that an explicit request has made stale", async () => {
  const w = world(mem0Memory);
  await w.command("add I live in Oslo");
  await w.once("Remember that I moved to Lima.", [], {
    asks: ['{"facts":["Moved to Lima"]}', '{"memory":[{"fact":0,"event":"UPDATE","id":0}]}'],
  });
  expect(await w.command("list all")).toMatch(
    /^\w+ +resident +user +I moved to Lima.\n\w+ +archived +user +I live in Oslo$/,
  );
});

it("shows progress while it indexes for a new embedder", async () => {
  const w = world(mem0Memory);
  await w.once(said, [`${"a".repeat(500)}\n`.repeat(70)], { memory: { embedder: byTopic } });
  const { notices } = await w.once("hello", [], { memory: { embedder: reversed } });
  expect(notices[0]).toContain("embedder has changed");
  expect(notices.at(-1)).toBe("Indexing memory: 73 of 73.");
});

describe("earlier sessions", () => {
  it("are recalled once, with date and source, in the same project only", async () => {
    const w = world(mem0Memory);
    await w.once(said, [answer], { sessionId: "monday" });
    w.wait(1);
    const run = await w.start();
    for (let n = 0; n < 2; n++) await run.agent.run("Why did the export stall?");
    expect(run.notes()).toEqual([expect.stringContaining(`[2026-01-07, session monday, assistant] ${answer}`)]);
    expect((await w.once("Why did the export stall?", [], { cwd: folder() })).notes()).toEqual([]);
    expect((await w.once("Why did the export stall?", [], { userId: "bo" })).notes()).toEqual([]);
  });

  it("bring the answer to a question that was asked before", async () => {
    const w = world(mem0Memory);
    await w.once(said, ["A cursor is never closed."]);
    expect((await w.once(said)).notes()).toEqual([expect.stringMatching(/assistant\] A cursor is never closed/)]);
  });

  it.each([
    "hello",
    "thanks",
    "Write a haiku on why autumn leaves fall.",
    "Export my contacts to a vCard file for my phone.",
  ])("add nothing to %j", async (prompt) => {
    const w = world(mem0Memory);
    await w.once(said, [answer]);
    expect((await w.once(prompt)).notes()).toEqual([]);
  });

  it("add nothing to small talk that they also held", async () => {
    const w = world(mem0Memory);
    await w.once("Go ahead.", [answer]);
    expect((await w.once("Go ahead.")).notes()).toEqual([]);
  });

  it("do not include the answer that the user is retrying", async () => {
    const run = await world(mem0Memory).start([answer]);
    await run.agent.run(said);
    await run.agent.retry();
    expect(run.notes()).toEqual([]);
  });

  it("bring back no line that names a credential, and no answer that repeats its value", async () => {
    const w = world(mem0Memory);
    const reply = "The wp-config file is read at start.\nS3cretPw9 should move out of the wp-config file.";
    await w.once("Is this wp-config line right?\ndefine('DB_PASSWORD', 'S3cretPw9');", [reply]);
    const later = await w.once("What about the wp-config line?", [call("recall", { query: "wp-config DB_PASSWORD" })]);
    expect(later.notes().join()).toContain("read at start");
    expect(JSON.stringify(later.model.requests) + w.stored()).not.toMatch(/S3cretPw9/i);
  });

  it.each(["forget %", "correct % I live in Lima"])("do not bring a fact back after /memory %s", async (command) => {
    const w = world(mem0Memory, { infer: false });
    await w.once("I live in Oslo.", ["Oslo is lovely."]);
    w.wait(1);
    await w.once("Where do I live?", ["In Oslo."]);
    await w.once(said, [answer]);
    await w.command(command.replace("%", await w.idOf("Oslo")));
    const later = await w.once("Where do I live? Is it lovely?", [call("recall", { query: "live Oslo export" })]);
    expect(later.notes() + later.model.lastToolResult()).not.toContain("Oslo");
    expect(later.model.lastToolResult()).toContain(answer);
  });

  it("do not bring back a preference that the model replaced", async () => {
    const w = world(mem0Memory);
    const extracts = (text) => JSON.stringify({ facts: [{ text, kind: "preference", about: "user" }] });
    await w.once("For indentation give me tabs.", [], { asks: [extracts("Prefers tabs for indentation")] });
    const update = '{"memory":[{"fact":0,"event":"UPDATE","id":0}]}';
    await w.once("For indentation give me spaces.", [], { asks: [extracts("Prefers spaces for indentation"), update] });
    const later = await w.once("Which indentation?");
    expect(later.system() + later.notes()).toContain("spaces");
    expect(later.system() + later.notes()).not.toContain("tabs");
  });

  it("are found wherever they were stored, when the agent has no project", async () => {
    const w = world(mem0Memory);
    await w.once(said, [answer], { userId: "ana" });
    expect((await w.once("Why did the export stall?", [], { userId: "ana", cwd: undefined })).notes().join()).toContain(
      answer,
    );
  });

  it("are erased with their session", async () => {
    const w = world(mem0Memory);
    await w.once(said, [call("bash", { command: "echo pelican" }), answer], { sessionId: "monday" });
    await (await w.start()).agent.deleteSession("monday");
    expect(w.stored()).not.toMatch(/cursor|pelican/);
    expect((await w.once("Why did the export stall?")).notes()).toEqual([]);
  });

  it("let recall find what compression took out, and keep tool results from other sessions", async () => {
    const w = world(mem0Memory);
    writeFileSync(join(w.cwd, "log.txt"), "cursor 4711 is stuck");
    const long = "Filler words. ".repeat(400);
    const recall = call("recall", { query: "cursor" });
    const script = [call("read", { path: "log.txt" }), answer, long, long, long, "ok", "ok", recall];
    const { agent, model } = await w.start(script, { asks: ["A summary."] });
    for (const prompt of [said, "go", "go", "go", "go", "go"]) await agent.run(prompt);
    await agent.compress();
    expect(JSON.stringify((await agent.inspect()).messages)).not.toContain("cursor");

    await agent.run("What was it?");
    expect(model.lastToolResult()).toMatch(/this session, assistant\] The nightly[\s\S]*cursor 4711/);
    expect((await w.once("go", [recall])).model.lastToolResult()).not.toContain("4711");
  });
});

describe("the database file", () => {
  it("is private", async () => {
    const w = world(mem0Memory);
    const { agent } = await w.start();
    await agent.run("hello");
    const modes = ["", "memory.db", "memory.db-wal"].map((name) => statSync(join(w.home, "memory", name)).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600, 0o600]);
  });

  // The marker has a "u", which no random id contains.
  it("holds no trace of an erased fact, even after its pages were split", async () => {
    const w = world(mem0Memory);
    const memory = await openMemory({ url: join(w.home, "memory", "memory.db") });
    const messages = Array.from({ length: 600 }, (_, n) => ({ role: "user", content: n % 200 ? `z ${n}` : `zu${n}q` }));
    const { results } = await memory.add(messages, { userId: "u", infer: false });
    expect(w.stored()).toContain("zu200q");
    for (const n of [0, 200, 400]) await memory.delete(results[n].id);
    expect(w.stored()).not.toMatch(/zu(0|200|400)q/);
    await memory.close();
  });

  it("is refused by name when it is no database", async () => {
    const w = world(mem0Memory);
    mkdirSync(join(w.home, "memory"));
    writeFileSync(join(w.home, "memory", "memory.db"), "my notes ".repeat(100));
    await expect(w.once("hello")).rejects.toThrow(/memory\.db cannot be opened.*move the file/);
    expect(w.stored()).toBe("my notes ".repeat(100));
  });
});

it("leaves step 6's facts alone when its own store ends with the process", async () => {
  const w = world(memoryRules);
  await w.command("add I like tea");
  await w.once("hello", [], { layers: [mem0Memory({ url: ":memory:" })] });
  expect(await w.command("")).toContain("I like tea");
});
