import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sessionStore } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { describe, expect, it, vi } from "vitest";
import { folder, start } from "./harness.ts";
import { agentProcess } from "./process.ts";

const echo = ({ messages }) => `re: ${messages.at(-1).content}`;
const texts = (messages) => messages.map(({ content }) => content);

function place() {
  const sessions = sessionStore(join(folder(), "sessions"));
  const cwd = folder();
  const open = (sessionId, script = echo, options = {}) => start(script, { sessions, cwd, sessionId, ...options });
  async function talk(id, ...prompts) {
    const opened = await open(id);
    for (const prompt of prompts) await opened.agent.run(prompt);
    await opened.agent.close();
    return opened;
  }
  return { sessions, cwd, open, talk, file: (id) => join(sessions.dir, `${id}.jsonl`) };
}

describe("a session", () => {
  it("is stored, privately and with a version, only once it has a real message", async () => {
    const { sessions, open, file } = place();
    const { agent } = await open("s");
    const { session } = await agent.inspect();
    session.state.set("early", 1);
    session.note({ origin: "x", text: "early" });
    await agent.open();
    expect(existsSync(sessions.dir)).toBe(false);

    await agent.open("s");
    await agent.run("hi");
    expect([statSync(sessions.dir).mode & 0o777, statSync(file("s")).mode & 0o777]).toEqual([0o700, 0o600]);
    expect(JSON.parse(readFileSync(file("s"), "utf8").split("\n")[0])).toMatchObject({ version: 2, id: "s" });
  });

  it("resumes with the same bytes, state and usage, and the cache hits", async () => {
    const { open } = place();
    const first = await open("s", [call("time"), "one"]);
    await first.agent.run("go");
    (await first.agent.inspect()).session.state.set("plan", { on: true });
    const { usage } = await first.agent.inspect();
    await first.agent.close();

    const { agent } = await open("s", [], { model: first.model });
    const resumed = await agent.inspect();
    expect([resumed.session.state.get("plan"), resumed.usage]).toEqual([{ on: true }, usage]);
    await agent.run("again").catch(() => {});
    const [, before, after] = first.model.requests.map((body) => JSON.stringify(body).slice(0, -2));
    expect(after.startsWith(before)).toBe(true);
    expect(usage.cached).toBeGreaterThan(0);
  });

  it("is listed latest first, by project, under its first words or a new name", async () => {
    const { sessions, cwd, talk, open, file } = place();
    await talk("old", "first\nwords");
    await talk("new", "second");
    await (await open("elsewhere", echo, { cwd: folder() })).agent.run("third");
    await new Promise((resolve) => setTimeout(resolve, 20));
    await talk("old", "more");
    writeFileSync(file("stray"), "not a session");
    sessions.rename("new", "  A better\nname ");

    expect(sessions.list(cwd).map(({ id, title }) => `${id}: ${title}`)).toEqual([
      "old: first words",
      "new: A better name",
    ]);
    expect(sessions.list().length).toBe(3);
    expect(() => sessions.rename("nobody", "x")).toThrow(/no stored session/);
  });

  it("forks at any message, with the state of that moment and a copy of its folder, and the parent is untouched", async () => {
    const { sessions, open, file } = place();
    const { agent, model } = await open("p", [[call("time"), call("time")], "one", "two", "other"]);
    await agent.run("first");
    const { session } = await agent.inspect();
    mkdirSync(session.dir, { recursive: true });
    writeFileSync(join(session.dir, "plan.md"), "plan");
    session.state.set("late", true);
    await agent.run("second");
    const parent = readFileSync(file("p"), "utf8");

    await expect(agent.fork(8)).rejects.toThrow(/has 7/);
    const fork = await agent.fork(2);
    await agent.run("instead");
    expect(
      sessions
        .messages(fork.id)
        .map(({ role }) => role)
        .join(),
    ).toBe("user,assistant,tool,tool,user,assistant");
    expect([fork.state.get("late"), readdirSync(fork.dir), model.refusals]).toEqual([undefined, ["plan.md"], []]);
    expect(readFileSync(file("p"), "utf8")).toBe(parent);
  });

  it("retries and resets into children, whose lineage can be read", async () => {
    const { sessions, open } = place();
    const { agent, history } = await open("p", ["a", "bad", "good", "fresh"]);
    await agent.run("one");
    await agent.run("two");
    await agent.retry();
    expect(texts(await history())).toEqual(["one", "a", "two", "good"]);
    const { id } = await agent.reset();
    await agent.run("three");

    expect([texts(sessions.messages("p")), texts(sessions.messages(id))]).toEqual([
      ["one", "a", "two", "bad"],
      ["three", "fresh"],
    ]);
    expect(sessions.lineage(id).map(({ reason }) => reason)).toEqual([undefined, "retry", "reset"]);
    expect(sessions.descendants("p").map(({ reason }) => reason)).toEqual(["retry", "reset"]);
  });

  it("is deleted with its parts and its folder, the layers are told, and its forks stay", async () => {
    const { sessions, open } = place();
    const deleted = [];
    const { agent } = await open("gone", () => "ok", {
      layers: [{ name: "l", sessionDeleted: (id) => deleted.push(id) }],
    });
    for (const prompt of ["one", "two"]) await agent.run(prompt);
    await agent.compress();
    sessions.rename("gone", "title");
    const fork = await agent.fork();
    await agent.open("gone");
    mkdirSync((await agent.inspect()).session.dir, { recursive: true });
    await agent.deleteSession("gone");

    expect(readdirSync(sessions.dir, { recursive: true }).filter((name) => name.includes("gone"))).toEqual([]);
    expect([deleted, sessions.list().map(({ id }) => id), sessions.messages(fork.id).length]).toEqual([
      ["gone"],
      [fork.id],
      3,
    ]);
  });

  it.each(["../out", "a/b", "", ".hidden", "x".repeat(200)])("refuses the id %.10j", async (id) => {
    await expect((await place().open(id)).agent.run("hi")).rejects.toThrow(/cannot be a session id/);
  });
});

describe("a damaged session", () => {
  it.each([
    ["a torn last line", (text) => `${text}{"type":"message","mess`],
    ["no last line end", (text) => text.trimEnd()],
    ["a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["a line of rubbish", (text) => text.replace("\n", '\n\0\0\n{"type":"message","message":7}\n')],
  ])("with %s opens whole, and goes on", async (_, damage) => {
    const { sessions, talk, file } = place();
    await talk("s", "one");
    writeFileSync(file("s"), damage(readFileSync(file("s"), "utf8")));
    await talk("s", "two");
    expect(texts(sessions.messages("s"))).toEqual(["one", "re: one", "two", "re: two"]);
  });

  it("loses an orphan result and unparsable arguments, and the user hears of a skipped line", async () => {
    const { talk, file } = place();
    await talk("s", "one");
    const calls = [{ id: "a", type: "function", function: { name: "ls", arguments: "{oops" } }];
    const messages = [
      { role: "tool", tool_call_id: "z", content: "?" },
      { role: "assistant", content: "" },
      { role: "assistant", content: null, tool_calls: calls },
    ];
    appendFileSync(
      file("s"),
      `rubbish\n${messages.map((message) => `${JSON.stringify({ type: "message", message })}\n`).join("")}`,
    );

    const { model, of } = await talk("s", "two");
    expect([model.refusals, of("notice")[0].text]).toEqual([[], expect.stringMatching(/line 5 is damaged/)]);
  });

  it("from a newer release is refused by name, and left as it is", async () => {
    const { talk, file } = place();
    await talk("s", "one");
    const newer = readFileSync(file("s"), "utf8").replace('"version":2', '"version":7');
    writeFileSync(file("s"), newer);
    await expect(talk("s", "two")).rejects.toThrow(/version 7/);
    expect(readFileSync(file("s"), "utf8")).toBe(newer);
  });
});

describe("another process", () => {
  it("killed in a tool loses nothing, and its open calls are answered on resume", async () => {
    const { sessions, talk } = place();
    const model = await scriptedModel([[call("ok"), call("die"), call("ok")]]);
    await agentProcess({ model, dir: sessions.dir, id: "s", prompt: "go" }).ended;

    expect((await talk("s", "go on")).model.refusals).toEqual([]);
    const lost = expect.stringMatching(/interrupted/);
    expect(texts(sessions.messages("s"))).toEqual(["go", null, "fine", lost, lost, "go on", "re: go on"]);
  });

  it("keeps the session to itself until it is gone", async () => {
    const { sessions, talk, open } = place();
    const model = await scriptedModel([{ text: "Half", end: "stall" }]);
    const { child, output, ended } = agentProcess({ model, dir: sessions.dir, id: "s", prompt: "go" });
    await vi.waitFor(() => expect(output()).toContain("text"), 30_000);

    await expect(talk("s", "me too")).rejects.toThrow(`Process ${child.pid} has it open`);
    await expect((await open()).agent.deleteSession("s")).rejects.toThrow(/in use/);
    child.kill("SIGKILL");
    await ended;
    await talk("s", "now me");
    expect(texts(sessions.messages("s"))).toEqual(["go", "now me", "re: now me"]);
  });

  it("that creates the same session first is not written over", async () => {
    const { sessions, talk, open } = place();
    const late = await open("s");
    await late.agent.inspect();
    await talk("s", "first");
    await expect(late.agent.run("second")).rejects.toThrow(/in use/);
    expect(texts(sessions.messages("s"))).toEqual(["first", "re: first"]);
  });

  it("whose disk fills up finishes its turn, says so, and leaves only whole lines", async () => {
    const { sessions, talk, file } = place();
    const model = await scriptedModel([call("big"), "the answer"]);
    const { output, ended } = agentProcess(
      { model, dir: sessions.dir, id: "s", prompt: "go" },
      "export TSX_DISABLE_CACHE=1; ulimit -f 16;",
    );
    await ended;

    expect(output()).toMatch(/could not be saved.*the answer/s);
    expect(readFileSync(file("s"), "utf8").endsWith("}\n")).toBe(true);
    expect((await talk("s", "go on")).model.refusals).toEqual([]);
  });
});
