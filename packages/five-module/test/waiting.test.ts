import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ConfigError, deny, sessionStore, tool, wait } from "@mini-hermes/five-module";
import { ToolRunner } from "@mini-hermes/five-module/modules";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { folder, gate, simpleTool, start } from "./harness.ts";
import { agentProcess } from "./process.ts";

const refund = (order) => call("refund", { order });
const [YES, NO] = [{ approve: true }, { approve: false, reason: "Too late" }];
const results = (messages) => messages.filter(({ role }) => role === "tool").map(({ content }) => content);

/** `ran` lists what has really happened, in order. */
async function shop(script, { needsApproval = true, run, ran = [], ...options } = {}) {
  const tools = [
    tool({
      name: "refund",
      description: "Refunds an order.",
      parameters: z.object({ order: z.number(), note: z.string().optional() }),
      needsApproval,
      async run({ order }) {
        ran.push(order);
        await run?.();
        return `Refunded ${order}.`;
      },
    }),
    simpleTool("mail", () => ran.push("mail")),
  ];
  return { ...(await start(script, { tools, ...options })), ran };
}
const stored = () => ({ sessions: sessionStore(folder()), sessionId: "s", cwd: folder() });

describe("a call that needs approval", () => {
  it("ends the turn, and runs when another agent approves it", async () => {
    const options = stored();
    const first = await shop([call("Refund", { order: "7" })], options);
    const result = await first.agent.run("Refund order 7.");
    expect(result).toMatchObject({ stopReason: "waiting", waiting: [{ name: "refund", args: { order: 7 } }] });
    expect(first.of("turn_end")).toEqual([{ type: "turn_end", ...result }]);
    await first.agent.close();

    const second = await shop(["Done."], options);
    expect((await second.agent.inspect()).waiting).toEqual(result.waiting);
    expect(await second.agent.resume(result.waiting[0].id, YES)).toMatchObject({ stopReason: "done", steps: 1 });
    expect([first.ran, second.ran, second.model.lastToolResult()]).toEqual([[], [7], "Refunded 7."]);
    expect(second.of("turn_start")).toEqual([{ type: "turn_start", input: "Refund order 7.", resumed: true }]);
    expect((await second.agent.inspect()).waiting).toEqual([]);
  });

  it("tells the model why it was refused", async () => {
    const { agent, model, ran } = await shop([refund(7), "Sorry."]);
    await agent.resume((await agent.run("go")).waiting[0].id, NO);
    expect([ran, model.lastToolResult()]).toEqual([[], expect.stringMatching(/^DENIED.*never ran.*Too late/)]);
  });

  it("is chosen by its arguments, and does not run if that choice throws", async () => {
    const needsApproval = ({ order }) => (order === 0 ? JSON.parse("{") : order > 5);
    const { agent, ran } = await shop([refund(0), refund(1), refund(7)], { needsApproval });
    expect((await agent.run("go")).waiting).toMatchObject([{ args: { order: 7 } }]);
    expect(ran).toEqual([1]);
  });

  it("runs once when it is approved three times at once", async () => {
    const { agent, ran } = await shop([refund(7), "Done."]);
    const [{ id }] = (await agent.run("go")).waiting;
    const [first, ...others] = await Promise.allSettled([1, 2, 3].map(() => agent.resume(id, YES)));
    expect([ran, first.value.text]).toEqual([[7], "Done."]);
    for (const { reason } of others) expect(reason.message).toMatch(/already approved or refused/);
  });

  it("runs once when two agents approve it at once", async () => {
    const options = { ...stored(), ran: [] };
    const first = await shop([refund(7)], options);
    const [{ id }] = (await first.agent.run("go")).waiting;
    await first.agent.close();

    const rivals = [await shop(["Done."], options), await shop(["Done."], options)];
    const outcomes = await Promise.allSettled(rivals.map(({ agent }) => agent.resume(id, YES)));
    expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
    await rivals[0].agent.close();
    await expect(rivals[1].agent.resume(id, YES)).rejects.toThrow(/already approved/);
    expect(options.ran).toEqual([7]);
  });

  it("keeps waiting after a wrong id, a wrong decision, an empty message, compress and continue", async () => {
    const { agent, ran } = await shop([refund(7)]);
    const { waiting } = await agent.run("go");
    const [{ id }] = waiting;
    await expect(agent.resume("nope", YES)).rejects.toThrow(`No call with the id "nope" is waiting`);
    for (const bad of [undefined, true, { approve: "false" }]) {
      await expect(agent.resume(id, bad)).rejects.toThrow(ConfigError);
    }
    await expect(agent.run(" ")).rejects.toThrow(/empty/);
    await expect(agent.compress()).rejects.toThrow(/waiting/);
    expect(await agent.continue()).toMatchObject({ stopReason: "waiting", waiting });
    expect([(await agent.inspect()).waiting, ran]).toEqual([waiting, []]);
  });

  it("runs with the stored arguments, and only if the guards still allow it", async () => {
    const guard = vi.fn();
    const { agent, model, ran } = await shop([refund(7), "ok"], { layers: [{ name: "rules", guard }] });
    const [waiting] = (await agent.run("go")).waiting;
    waiting.args.order = 8;
    guard.mockReturnValue(deny("Refunds are closed."));
    await agent.resume(waiting.id, { ...YES, args: { order: 9 } });
    expect(guard.mock.lastCall[0]).toMatchObject({ id: waiting.id, args: { order: 7 }, approved: true });
    expect([ran, model.lastToolResult()]).toEqual([[], "DENIED: Refunds are closed."]);
  });

  it("is stored and reported without the keys in its arguments", async () => {
    const [options, key] = [stored(), "sk-0123456789abcdefghijklmn"];
    const { agent, events } = await shop([call("mail", { key })], {
      ...options,
      secrets: [key],
      layers: [{ name: "later", beforeTool: wait }],
    });
    await agent.run("go");
    expect(JSON.stringify(events) + readFileSync(join(options.sessions.dir, "s.jsonl"), "utf8")).not.toContain(key);
  });

  it("does not run if its approval cannot be stored", async () => {
    const { sessions } = stored();
    const open = async (...args) =>
      Object.assign(await sessions.open(...args), { flush: () => Promise.reject(new Error("The disk is full.")) });
    const { agent, model, ran } = await shop([refund(7), "Sorry."], { sessions: { ...sessions, open } });
    await agent.resume((await agent.run("go")).waiting[0].id, YES);
    expect([ran, model.lastToolResult()]).toEqual([[], "Error: The disk is full."]);
  });

  it("is not reached by an old decision when the provider uses the id again", async () => {
    const again = (order) => ({ ...refund(order), id: "same" });
    const script = [again(1), "x".repeat(9_000), "ok", "A summary.", again(2), again(2)];
    const { agent, ran } = await shop(script, { model: { contextWindow: 8_000 } });
    await agent.run("one");
    await agent.resume("same", YES);
    await agent.run("two");
    await agent.compress();
    expect((await agent.run("three")).waiting).toMatchObject([{ args: { order: 2 } }]);
    await expect(agent.resume("same", YES)).rejects.toThrow(/already/);
    expect(ran).toEqual([1]);
  });

  it("is denied in a child agent, in callTool and in a bare runner", async () => {
    const { agent, model, ran } = await shop([refund(7), "I could not."]);
    const { session, tools } = await agent.inspect();
    await session.spawn("task");
    const signal = new AbortController().signal;
    const direct = [
      agent.callTool("refund", { order: 7 }),
      new ToolRunner({ tools }).call("refund", { order: 7 }, { signal }),
    ];
    for (const text of [model.lastToolResult(), ...(await Promise.all(direct)).map((result) => result.text)]) {
      expect(text).toMatch(/^DENIED.*approval.*did not run/);
    }
    expect(ran).toEqual([]);
  });
});

describe("several calls in one reply", () => {
  it("keep their order, whichever is decided first", async () => {
    const { agent, ran, history } = await shop([[call("mail"), refund(1), call("mail"), refund(2), refund(3)], "ok"]);
    const [one, two, three] = (await agent.run("go")).waiting;
    expect(await agent.resume(three.id, YES)).toMatchObject({ stopReason: "waiting", waiting: [one, two], steps: 0 });
    await agent.resume(two.id, NO);
    expect(ran).toEqual(["mail"]);
    expect((await agent.resume(one.id, YES)).text).toBe("ok");
    expect(ran).toEqual(["mail", 1, "mail", 3]);
    expect(results(await history()).map((text) => /Too late/.test(text))).toEqual([false, false, false, true, false]);
  });

  it("are shown to a layer one at a time, even if they could run in parallel", async () => {
    const beforeTool = vi.fn(wait);
    const { agent, ran } = await shop([[call("mail"), call("mail")], "ok"], {
      layers: [{ name: "later", beforeTool }],
    });
    const first = await agent.run("go");
    expect([first.waiting.length, beforeTool.mock.calls.length]).toEqual([1, 1]);
    const second = await agent.resume(first.waiting[0].id, YES);
    expect([second.stopReason, ran]).toEqual(["waiting", ["mail"]]);
    expect((await agent.resume(second.waiting[0].id, YES)).text).toBe("ok");
    expect(ran).toEqual(["mail", "mail"]);
  });
});

describe.each([
  ["chat", /Think\..*SIGNED|SIGNED.*Think\./],
  ["responses", /"encrypted_content":"encrypted-/],
  ["messages", /"signature":"signed-/],
])("history in the %s format", (api, signedReasoning) => {
  it.each([
    ["approved", (agent, id) => agent.resume(id, YES), [7, "mail"]],
    ["refused", (agent, id) => agent.resume(id, NO), ["mail"]],
    ["replaced by a message", (agent) => agent.run("Never mind."), []],
  ])("stays valid, with its signed reasoning, when the call is %s after a restart", async (_, next, expected) => {
    const signed = { ...refund(7), extra_content: { google: { thought_signature: "SIGNED" } } };
    const script = [{ reasoning: "Think.", calls: [signed, call("mail")] }, "ok"];
    const model = await scriptedModel(script, { api, requireReasoning: api === "chat" });
    onTestFinished(model.close);
    const options = { ...stored(), model };
    const first = await shop([], options);
    const [{ id }] = (await first.agent.run("go")).waiting;
    (await first.agent.inspect()).session.note({ origin: "job", text: "The job is done." });
    await first.agent.close();

    const { agent, ran } = await shop([], options);
    await next(agent, id);
    expect([model.refusals, ran]).toEqual([[], expected]);
    expect(JSON.stringify(model.requests[1].body)).toMatch(/(Think\.|encrypted_content).*The job is done/);
    expect(JSON.stringify(model.requests[1].body)).toMatch(signedReasoning);
    await expect(agent.resume(id, YES)).rejects.toThrow(/already approved or refused/);
  });
});

describe("the layers", () => {
  it.each([
    ["resumed", (agent, id) => agent.resume(id, YES), ["before go", "after go: ok"]],
    ["replaced", (agent) => agent.run("new"), ["before go", "after go: ", "before new", "after new: ok"]],
  ])("see a turn that is %s begin once and end once", async (_, next, expected) => {
    const seen = [];
    const beforeTurn = ({ input }) => void seen.push(`before ${input}`);
    const afterTurn = ({ input, text }) => void seen.push(`after ${input}: ${text}`);
    const { agent } = await shop([refund(7), "ok"], { layers: [{ name: "log", beforeTurn, afterTurn }] });
    await next(agent, (await agent.run("go")).waiting[0].id);
    expect(seen).toEqual(expected);
  });
});

describe("a process that ends", () => {
  it("while a question is open says that the call never ran", async () => {
    const [options, asked] = [stored(), gate()];
    const beforeTool = () => new Promise(asked.open);
    const { agent } = await shop([[call("mail"), call("mail")]], { ...options, layers: [{ name: "ask", beforeTool }] });
    const turn = agent.run("go");
    await asked.opened;
    await Promise.all([agent.close(), turn]);
    expect(results(options.sessions.messages("s"))).toEqual(Array(2).fill(expect.stringMatching(/never ran/)));
  });

  it("by SIGKILL inside an approved call reports it as interrupted, and does not run it again", async () => {
    const options = stored();
    const first = await start([[call("die"), call("ok")], "ok"], {
      ...options,
      tools: [simpleTool("die", () => {}, { needsApproval: true })],
    });
    const [{ id }] = (await first.agent.run("go")).waiting;
    await first.agent.close();
    await agentProcess({ model: first.model, dir: options.sessions.dir, id: "s", approve: id }).ended;

    const { agent, history } = await shop(["ok"], options);
    await expect(agent.resume(id, YES)).rejects.toThrow(/already approved/);
    expect(results(await history())).toEqual([
      expect.stringMatching(/interrupted.*may have run/),
      expect.stringMatching(/never ran/),
    ]);
    expect((await agent.run("What happened?")).text).toBe("ok");
  });
});

it("a call that is checked first and run later is one call to the layers, and they are asked once", async () => {
  const [guard, beforeTool, afterTool] = [vi.fn(), vi.fn(), vi.fn()];
  const layers = [{ name: "watch", guard, beforeTool, afterTool }];
  const runner = new ToolRunner({ tools: [simpleTool("mail", () => "Sent.")], layers });
  const request = { id: "1", signal: new AbortController().signal };
  expect(await runner.check("mail", {}, request)).toBeUndefined();
  expect((await runner.call("mail", {}, { ...request, checked: true })).text).toBe("Sent.");
  expect([guard.mock.calls.length, beforeTool.mock.calls.length]).toEqual([2, 1]);
  expect(afterTool.mock.calls[0][0]).toBe(beforeTool.mock.calls[0][0]);
});
