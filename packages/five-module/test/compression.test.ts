import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sessionStore } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { folder, simpleTool, start } from "./harness.ts";

const isSummary = ({ messages }) => messages[0].content.startsWith("Write a handoff");
const chat = (summary) => (request) => (isSummary(request) ? summary : "word ".repeat(80));
const tools = [simpleTool("page", ({ n, size = 2000 }) => `${n}:`.padEnd(size, "x"))];

async function chatter(agent, turns) {
  for (let turn = 1; turn <= turns; turn++) await agent.run(`question ${turn}`);
}

describe("compression", () => {
  it("prunes old results first, with no model", async () => {
    const script = [...Array.from({ length: 8 }, (_, n) => call("page", { n })), "done"];
    const { agent, model, of } = await start(script, { tools, model: { contextWindow: 5000 } });
    expect((await agent.run("go")).text).toBe("done");

    expect(of("compress")).toMatchObject([{ summarised: false }]);
    const results = model.requests.at(-1).messages.filter(({ role }) => role === "tool");
    expect([results.length, results[0].content, results[7].content.length]).toEqual([
      8,
      expect.stringMatching(/removed/),
      2000,
    ]);
  });

  it("then hands over to a continuation, which keeps the id, the state, pinned notes and the recent turns", async () => {
    const sessions = sessionStore(folder());
    const options = { tools, sessions, sessionId: "s", model: { contextWindow: 4000 }, compressAt: 0.5 };
    const { agent, model, history, of } = await start(chat("SUMMARY"), options);
    const { session } = await agent.inspect();
    session.state.set("kept", 1);
    session.note({ origin: "rules", text: "PINNED", pinned: true });
    await chatter(agent, 20);
    const messages = await history();
    await agent.close();

    expect(of("compress")[0].before).toBeGreaterThan(2000);
    expect(model.requests.find(isSummary).messages[0].content).toMatch(
      /Goal, Constraints, Progress, Files, Remaining work.*question 1\n/s,
    );
    expect(messages.slice(0, 3)).toMatchObject([
      { origin: "rules" },
      { origin: "summary" },
      { content: expect.stringMatching(/^question/) },
    ]);
    expect(readFileSync(join(sessions.dir, "s.jsonl"), "utf8")).not.toContain("SUMMARY");
    expect(sessions.messages("s~0")[1].content).toBe("question 1");
    expect([sessions.list().map(({ id }) => id), sessions.lineage("s").map(({ id }) => id)]).toEqual([
      ["s"],
      ["s", "s~1"],
    ]);

    const resumed = await (await start([], options)).agent.inspect();
    expect([resumed.messages, resumed.session.id, resumed.session.state.get("kept")]).toEqual([messages, "s", 1]);
  });

  it("starts from the provider's count when that is higher than the estimate", async () => {
    const script = ["one", { text: "two", usage: { input: 90_000, output: 1 } }, "SUMMARY", "three"];
    const { agent, of } = await start(script, { model: { contextWindow: 100_000 } });
    await chatter(agent, 3);
    expect(of("compress").length).toBe(1);
  });

  it("recovers from an overflow, learns the window, and summarises in parts that fit it", async () => {
    const options = { tools, sessions: sessionStore(folder()), sessionId: "s" };
    const roomy = await start(chat(""), options);
    await chatter(roomy.agent, 60);
    await roomy.agent.close();

    const { agent, model, of } = await start(chat("SUMMARY"), { ...options, server: { contextWindow: 3000 } });
    await chatter(agent, 30);
    expect(model.requests.filter(isSummary).length).toBeGreaterThan(of("compress").length);
    expect([
      agent.model().contextWindow,
      of("notice"),
      of("compress").filter(({ before }) => before > 3000).length,
    ]).toEqual([3000, [], 1]);
  });

  it("keeps the user's request and every call with its results through one long turn", async () => {
    let n = 0;
    const three = () => [0, 1, 2].map(() => call("page", { n: n++, size: 100 }));
    const script = (request) => (isSummary(request) ? "SUMMARY" : n < 90 ? three() : "done");
    const { agent, model, history, of } = await start(script, { tools, model: { contextWindow: 2500 } });
    await agent.run("the exact request");

    expect(of("compress").filter(({ summarised }) => summarised).length).toBeGreaterThan(1);
    expect((await history()).slice(0, 3)).toMatchObject([
      { origin: "summary" },
      { content: "the exact request" },
      { role: "assistant" },
    ]);
    expect(model.refusals).toEqual([]);

    await agent.retry();
    expect((await history()).slice(0, 2)).toMatchObject([{ origin: "summary" }, { content: "the exact request" }]);
  });

  it.each([
    [{ type: "exceed_context_size_error", message: "It exceeds the available context size.", n_ctx: 2000 }, 2000],
    [{ message: "The context window of 100k tokens is full." }, 100_000],
    [{ code: "request_too_large", message: "The body exceeds the limit of 10 MB." }, 128_000],
  ])("recovers from %j, whose window is far below the request", async (error, window) => {
    let limit = Infinity;
    const script = (request) =>
      JSON.stringify(request).length > limit ? { status: 400, body: { error } } : chat("SUMMARY")(request);
    const { agent } = await start(script, { tools });
    await chatter(agent, 70);
    limit = 8000;
    await chatter(agent, 1);
    expect(agent.model().contextWindow).toBe(window);
  });

  it("sends no request that it knows to be over the window, since some servers would cut it silently", async () => {
    const script = [[0, 1, 2].map((n) => call("page", { n, size: 96_000 })), "done"];
    const { agent, model } = await start(script, { tools, model: { contextWindow: 64_000 } });
    await agent.run("go");
    expect(JSON.stringify(model.requests[1]).length / 4).toBeLessThan(64_000);
  });

  it("shortens the latest result when that alone overflows", async () => {
    const { agent, model } = await start([call("page", { n: 1, size: 50_000 }), "done"], {
      tools,
      server: { contextWindow: 3000 },
    });
    expect((await agent.run("go")).text).toBe("done");
    expect(model.lastToolResult()).toMatch(/^1:x+\n\[\d+ characters left out/);
  });

  it("goes on after a message that was too long to send", async () => {
    const { agent } = await start(chat("SUMMARY"), { tools, server: { contextWindow: 3000 } });
    await expect(agent.run("long ".repeat(9000))).rejects.toMatchObject({ kind: "context" });
    expect((await agent.run("sorry")).stopReason).toBe("done");
  });

  it.each([{ status: 503 }, "", { text: "Goal: to", finish: "length" }])(
    "loses nothing when the summary fails with %j",
    async (fault) => {
      const { agent, history, of } = await start(chat(fault), { tools, model: { contextWindow: 4000 } });
      await chatter(agent, 40);

      expect([await agent.compress(), (await history()).length, of("compress")]).toEqual([false, 80, []]);
      expect(of("notice")[0].text).toMatch(/could not be summarised/);
      expect(of("notice").length).toBeLessThan(7);
    },
  );
});
