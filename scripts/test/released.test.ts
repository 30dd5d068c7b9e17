/** What a release has stored opens in every later one. If a test here fails, fix the code and leave the files alone. */
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { inputHistory } from "../../packages/cli/src/repl/input-history.ts";
import { checkpoints } from "../../packages/coding-tools/src/index.ts";
import { createAgent, sessionStore } from "../../packages/five-module/src/index.ts";
import { mcp } from "../../packages/mcp/src/index.ts";
import { mem0Memory, openMemory } from "../../packages/mem0-style-memory/src/index.ts";
import { memoryRules } from "../../packages/memory-rules/src/index.ts";
import { currentPlan, planMode } from "../../packages/plan-mode/src/index.ts";
import { call, scriptedModel } from "../../packages/scripted-model/src/index.ts";
import { skills } from "../../packages/skills/src/index.ts";

const WRITTEN_IN = { cwd: "/home/user/project", home: "/home/user/.mini-hermes" };

/** Facts age, so the clock stands just after the last of them was written. */
const now = () => Date.UTC(2026, 0, 11, 12);

describe("0.1.0 sessions", () => {
  it("keeps the title, the lineage and every message from before a compression", () => {
    const { cwd, sessions } = copyOf("0.1.0");
    expect(sessions.list(cwd).map(({ title }) => title)).toEqual(
      expect.arrayContaining(["Tea shop 茶馆", "Plan the prices."]),
    );
    expect(sessions.lineage("4e1380e436")).toMatchObject([
      { id: "tea-shop" },
      { id: "tea-shop~1", reason: "compression" },
      { id: "4e1380e436", reason: "fork" },
    ]);

    const messages = sessions.messages("tea-shop~0");
    expect(messages).toHaveLength(14);
    expect(messages.slice(0, 4)).toMatchObject([
      { role: "user", content: "Put oolong on the menu." },
      {
        reasoning_content: "Read both first.",
        tool_calls: [call("read", { path: "menu.txt" }), call("read", { path: "notes/hours.txt" })],
      },
      { role: "tool", tool_call_id: "call_1", content: "Green tea, 绿茶" },
      { role: "tool", tool_call_id: "call_2", content: "Nine to five" },
    ]);
    expect(messages.at(-1)).toMatchObject({ role: "assistant", content: "The plan is written." });
  });

  it("resumes after the compression, with its usage and the facts frozen in its prompt", async () => {
    const layers = [memoryRules({ now, infer: false }), planMode()];
    const { agent, model, notices } = await start(copyOf("0.1.0"), layers, ["Yes."], { sessionId: "tea-shop" });
    const { messages, usage, session } = await agent.inspect();
    expect(usage).toMatchObject({ input: 9879, output: 151, cached: 6934 });
    expect(session.state.get("memory.exposed")).toBe(true);
    expect(messages).toMatchObject([
      { origin: "plan-mode", pinned: true },
      { origin: "summary", content: expect.stringContaining("The menu was changed to oolong") },
      { content: "Plan the prices." },
      { tool_calls: [{ id: "call_5" }] },
      { tool_call_id: "call_5" },
      { content: "The plan is written." },
      { content: "How many teas are there?" },
      { tool_calls: [{ id: "call_6" }] },
      { tool_call_id: "call_6", content: "Oolong" },
      { content: "One tea." },
    ]);

    expect((await agent.run("Ready?")).text).toBe("Yes.");
    expect(model.requests[0].messages[0].content).toContain("[7bzj5ntbbnkr] I live in Lima.");
    expect([...model.refusals, ...notices]).toEqual([]);
  });

  it.each(["tea-shop", "4e1380e436"])("is still planning in %s, and has its plan", async (sessionId) => {
    const script = [call("write", { path: "menu.txt", content: "x" }), "ok"];
    const { agent, model } = await start(copyOf("0.1.0"), [planMode()], script, { sessionId });
    const plan = currentPlan((await agent.inspect()).session);
    expect(readFileSync(plan.path, "utf8")).toBe("# Prices\n\n1. Add a price to each tea.\n");
    await agent.run("Go on.");
    expect(model.lastToolResult()).toMatch(/^DENIED/);
  });
});

describe("0.1.0 facts file", () => {
  it("keeps each user's facts, with their tiers and history", async () => {
    const place = copyOf("0.1.0");
    const { command } = await start(place, [memoryRules({ now })]);
    expect((await command("memory", "list all")).split("\n")).toEqual([
      expect.stringMatching(/resident +user +我对花生过敏。/),
      expect.stringMatching(/resident +user +I live in Lima/),
      expect.stringMatching(/retrieved +project +The staging server runs on port 8443/),
      expect.stringMatching(/temporary +user +I am on call until January 20/),
      expect.stringMatching(/archived +user +I am away until January 8/),
    ]);
    expect(await command("memory", "why 7bzj5ntbbnkr")).toMatch(/costly-to-change.*correct.*I live in Oslo/s);

    const other = await start(place, [memoryRules({ now })], [], { userId: "bo" });
    expect(await other.command("memory")).toMatch(/^\w+ +resident +user +My locker is 42\.$/);
  });

  it("goes on counting recalls, keeps end dates, and learns from the message that was waiting", async () => {
    const layer = memoryRules({ now: () => Date.UTC(2026, 0, 25) });
    const extract = ({ messages }) => JSON.stringify({ facts: messages.at(-1).content.match(/I have a cat/) });
    const script = (request) => (request.isSideCall ? extract(request) : "8443.");
    const { agent, notices, command } = await start(copyOf("0.1.0"), [layer], script);
    await agent.run("Which port is staging on?");
    await expect.poll(() => notices, { timeout: 20_000 }).toContainEqual(expect.stringContaining("I have a cat"));
    expect(await command("memory", "why nragp21an0p5")).toMatch(/3 sessions.*promote/s);
    expect(await command("memory", "why m7qskg8ds4m5")).toContain("archived");
  });

  it("moves into step 7's database", async () => {
    const place = copyOf("0.1.0");
    const { command } = await start(place, [mem0Memory({ now, url: join(place.home, "new.db") })]);
    expect((await command("memory", "list all")).split("\n")).toHaveLength(5);
    expect(await command("memory", "why 7bzj5ntbbnkr")).toContain("I live in Oslo.");
  });
});

describe("0.1.0 memory database", () => {
  const user = { userId: "default" };
  /** The embedder that made the stored vectors. */
  const embedder = async (texts) =>
    texts.map((text) => [...[/kayak|boat/i, /oslo|lima|city/i, /staging/i, /广场/].map((cue) => +cue.test(text)), 0.1]);

  async function open(options = {}) {
    const memory = await openMemory({ url: join(copyOf("0.1.0").home, "memory", "memory.db"), now, ...options });
    onTestFinished(() => memory.close());
    return memory;
  }

  it("keeps each user's facts, with their tiers and history", async () => {
    const memory = await open();
    expect((await memory.getAll(user)).results).toMatchObject([
      { id: "dgwj3dzhmj02", memory: "I live in Lima.", tier: "resident", createdAt: "2026-01-07T12:00:00.000Z" },
      { memory: "The staging server runs on port 8443.", tier: "retrieved", project: WRITTEN_IN.cwd },
      { memory: "我每天晚上去人民广场跑步。" },
      { memory: "I own a red kayak." },
      { memory: "I am on call until January 20.", tier: "temporary", expiresAt: "2026-01-21T00:00:00.000Z" },
    ]);
    expect(await memory.history("dgwj3dzhmj02")).toMatchObject([
      { event: "ADD", rule: "user-said-so" },
      { event: "UPDATE", rule: "correct", previous: "I live in Oslo." },
    ]);
    expect((await memory.getAll({ userId: "bo" })).results).toMatchObject([{ memory: "My locker is 42." }]);
  });

  it("finds facts and lines by the stored keywords, and a repeat by the stored hash", async () => {
    const memory = await open();
    expect((await memory.search("广场", user)).results).toMatchObject([{ memory: "我每天晚上去人民广场跑步。" }]);
    expect((await memory.search("running servers", user)).results[0].memory).toContain("port 8443");
    expect((await memory.transcripts.search("closed cursors", user)).results).toMatchObject([
      { sessionId: "export", speaker: "assistant", text: "Its cursor is never closed." },
      { speaker: "user", text: "Why does the nightly export stall?", at: "2026-01-07T12:00:00.000Z" },
    ]);
    expect((await memory.add("I own a red kayak.", { ...user, infer: false })).results[0].event).toBe("NONE");
  });

  it("finds a fact by its stored vector", async () => {
    const onNotice = vi.fn();
    const memory = await open({ embedder, onNotice });
    expect((await memory.search("boat", user)).results[0].memory).toBe("I own a red kayak.");
    expect(onNotice).not.toHaveBeenCalled();
  });

  it("learns from the message that was waiting", async () => {
    const model = async (prompt) => JSON.stringify({ facts: prompt.match(/I have a cat/), memory: [] });
    const memory = await open({ model });
    expect((await memory.add("", user)).results).toMatchObject([{ event: "ADD", memory: "I have a cat" }]);
  });
});

describe("0.1.0 home folder", () => {
  it("undoes a turn from its checkpoint", async () => {
    const place = copyOf("0.1.0");
    writeFileSync(join(place.cwd, "notes", "hours.txt"), "Closed");
    const { command } = await start(place, [checkpoints({ maxAgeDays: Infinity })], [], { sessionId: "tea-shop" });
    await command("undo", "--yes");
    expect(readFileSync(join(place.cwd, "menu.txt"), "utf8")).toBe("Green tea, 绿茶\n");
    expect(readFileSync(join(place.cwd, "notes", "hours.txt"), "utf8")).toBe("Nine to five\r\n");
  });

  it("accepts a drafted skill", async () => {
    const place = copyOf("0.1.0");
    const { command } = await start(place, [skills({ selfAuthor: true })]);
    expect(await command("drafts", "show brew-tea")).toContain("Steep for two minutes.");
    await command("drafts", "accept brew-tea");
    expect(existsSync(join(place.home, "skills", "brew-tea", "SKILL.md"))).toBe(true);
  });

  it("starts a trusted project's MCP server without asking again", async () => {
    const askTrust = vi.fn(() => false);
    const { agent, notices } = await start(copyOf("0.1.0"), [mcp({ askTrust })]);
    await agent.inspect();
    expect(askTrust).not.toHaveBeenCalled();
    expect(notices.join()).toContain("no-such-tea-server");
  });

  // Its only public way in is the Up key of a terminal.
  it("keeps what was typed", async () => {
    const { agent } = await start(copyOf("0.1.0"), []);
    const { session } = await agent.inspect();
    expect((await inputHistory(session, session.notice)).lines).toEqual(["/memory", "/exit"]);
  });
});

/** A release's home and project in a temporary folder, as if they had been written there. */
function copyOf(release) {
  const folder = mkdtempSync(join(tmpdir(), "released-"));
  cpSync(join(import.meta.dirname, "released", release), folder, { recursive: true });
  const [home, cwd] = [join(folder, "home"), join(folder, "project")];

  const inJson = (path) => JSON.stringify(path).slice(1, -1);
  for (const name of readdirSync(home, { recursive: true }).filter((each) => /\.jsonl?$/.test(each))) {
    const text = readFileSync(join(home, name), "utf8");
    const moved = text.replaceAll(WRITTEN_IN.cwd, inJson(cwd)).replaceAll(WRITTEN_IN.home, inJson(home));
    writeFileSync(join(home, name), moved);
  }
  renameSync(checkpointsOf(home, WRITTEN_IN.cwd), checkpointsOf(home, cwd));
  return { home, cwd, sessions: sessionStore(join(home, "sessions")) };
}

/** The folder's name is part of the format: under another, a later release would not find it. */
function checkpointsOf(home, project) {
  const hash = createHash("sha256").update(JSON.stringify([project, null]));
  return join(home, "checkpoints", hash.digest("hex").slice(0, 16));
}

async function start(place, layers, script = [], options = {}) {
  const model = await scriptedModel(script);
  const notices = [];
  const onEvent = (event) => event.type === "notice" && notices.push(event.text);
  const agent = createAgent({ ...place, model, layers, onEvent, ...options });
  onTestFinished(() => agent.close().then(model.close));

  async function command(name, args = "") {
    const { commands, session } = await agent.inspect();
    return commands.find((each) => each.name === name).run(args, { session, signal: new AbortController().signal });
  }
  return { agent, model, notices, command };
}
