import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { sessionStore, wait } from "@mini-hermes/five-module";
import { call } from "@mini-hermes/scripted-model";
import { describe, expect, it, vi } from "vitest";
import { change, enter, exit, folder, setUp, writePlan } from "./fixtures.ts";

const script = [enter, writePlan("PLAN"), exit, change, "ok"];

async function decidedBy(approver, steps = script) {
  const world = await setUp(steps, { approver });
  await world.agent.run("go");
  return { ...world, verdict: world.results()[2], written: readdirSync(world.cwd).length > 0 };
}

describe("hard", () => {
  it("shows the approver the plan, and leaves on a yes", async () => {
    const approver = vi.fn(() => ({ decision: "approve" }));
    const { written, plan, verdict } = await decidedBy(approver);
    expect(approver.mock.calls).toMatchObject([[{ plan: "PLAN", path: (await plan()).path }]]);
    expect([written, verdict.includes("edited")]).toEqual([true, false]);
    expect(verdict).toMatch(/^The user approved the plan/);
  });

  it.each([
    ["returned", () => ({ decision: "approve", plan: "EDITED" })],
    [
      "saved in place by Notepad",
      ({ path }) => {
        writeFileSync(path, Buffer.from("\ufeffEDITED\r\n", "utf16le"));
        return { decision: "approve" };
      },
    ],
  ])("gives the model an edit that was %s", async (_, approver) => {
    const { written, verdict, plan } = await decidedBy(approver);
    expect(verdict).toMatch(/The user edited the plan.*\n\nEDITED$/);
    expect(readFileSync((await plan()).path, "utf8")).not.toContain("PLAN");
    expect(written).toBe(true);
  });

  it("sends a plan back with a comment, and takes the next one", async () => {
    const approver = ({ plan }) =>
      plan === "A" ? { decision: "revise", comment: "Add tests" } : { decision: "approve" };
    const steps = [enter, writePlan("A"), exit, change, writePlan("B"), exit, change, "ok"];
    const { verdict, results, written } = await decidedBy(approver, steps);
    expect(verdict).toMatch(/stays on.*Add tests/);
    expect(results()[3]).toMatch(/^DENIED/);
    expect(written).toBe(true);
  });

  it("does not count the approver's time as the tool's", async () => {
    const events = [];
    const now = vi.spyOn(performance, "now");
    const approver = () => {
      now.mockReturnValue(performance.now() + 60_000);
      return { decision: "approve" };
    };
    const { agent } = await setUp(script, { approver }, { onEvent: (event) => events.push(event) });
    await agent.run("go").finally(() => now.mockRestore());
    expect(events.find(({ type, name }) => type === "tool_end" && name === "exit_plan_mode").ms).toBeLessThan(60_000);
  });

  it("ends the turn on a wait, whatever the model wants, and goes on in another agent", async () => {
    const approver = vi.fn(() => ({ decision: "wait" }));
    const stored = { sessions: sessionStore(folder()), sessionId: "s", cwd: folder() };
    const first = await setUp([writePlan("A"), [exit, change]], { approver, start: true }, stored);
    const { stopReason, waiting } = await first.agent.run("go");
    expect([stopReason, readdirSync(first.cwd)]).toEqual(["waiting", []]);
    expect(await first.plan()).toMatchObject({ planning: true, waiting: true });
    const [[{ id, path }]] = approver.mock.calls;
    expect(waiting).toEqual([{ id, name: "exit_plan_mode", args: {} }]);
    await first.agent.close();

    writeFileSync(path, "EDITED");
    const second = await setUp(["ok"], { approver, start: true }, stored);
    await second.agent.resume(id, { approve: true });
    expect(second.results()[1]).toMatch(/^The user approved the plan.*edited the plan.*EDITED$/s);
    expect([readdirSync(second.cwd), approver.mock.calls.length]).toEqual([["a.txt"], 1]);
    expect(await second.plan()).toMatchObject({ planning: false, waiting: false });
  });

  it.each([{ decision: "later" }, "later"])("takes %j to mean a wait", async (verdict) => {
    const { agent, cwd } = await setUp(script, { approver: () => verdict });
    const { stopReason, waiting } = await agent.run("go");
    expect([stopReason, readdirSync(cwd)]).toEqual(["waiting", []]);
    await agent.resume(waiting[0].id, { approve: true });
    expect(readdirSync(cwd)).toEqual(["a.txt"]);
  });

  it("stays on when the waiting plan is refused, and asks about the next one", async () => {
    const approver = vi.fn(() => ({ decision: "wait" }));
    const { agent, cwd, results } = await setUp([enter, writePlan("A"), [exit, change], exit], { approver });
    const { waiting } = await agent.run("go");
    const next = await agent.resume(waiting[0].id, { approve: false, reason: "Add tests" });
    expect(results().slice(2)).toEqual([expect.stringMatching(/Add tests/), expect.stringMatching(/Plan mode is on/)]);
    expect([next.stopReason, approver.mock.calls.length, readdirSync(cwd)]).toEqual(["waiting", 2, []]);
  });

  it("with `start`, does not plan again when a later call of the turn is resumed after a restart", async () => {
    const stored = { sessions: sessionStore(folder()), sessionId: "s", cwd: folder() };
    const layers = [{ name: "later", beforeTool: ({ name }) => (name === "write" ? wait() : undefined) }];
    const first = await setUp([exit, change], { start: true }, { ...stored, layers });
    const { waiting } = await first.agent.run("go");
    await first.agent.close();

    const second = await setUp(["done", "planning"], { start: true }, { ...stored, layers });
    await second.agent.resume(waiting[0].id, { approve: true });
    expect(readdirSync(second.cwd)).toEqual(["a.txt"]);
    await second.agent.run("next task");
    expect((await second.plan()).planning).toBe(true);
  });

  it.each([
    ["throws", () => Promise.reject(new Error("no terminal")), /no terminal/],
    ["gives no verdict", () => undefined, /must return/],
    ["gives an unknown one", () => ({ decision: "yes" }), /must return/],
    ["empties the plan", () => ({ decision: "approve", plan: "\n" }), /stays on/],
  ])("stays on if the approver %s", async (_, approver, why) => {
    const { written, verdict } = await decidedBy(approver);
    expect(verdict).toMatch(why);
    expect(written).toBe(false);
  });

  it("ignores a yes that comes after an interrupt", async () => {
    const stop = new AbortController();
    const approver = vi.fn(async () => {
      stop.abort();
      return { decision: "approve" };
    });
    const { agent, cwd, plan } = await setUp([enter, writePlan("A"), exit, change, "ok"], { approver });
    expect((await agent.run("go", { signal: stop.signal })).stopReason).toBe("interrupted");
    await agent.run("go on");
    expect([(await plan()).planning, readdirSync(cwd)]).toEqual([true, []]);
  });

  it("troubles no approver with an empty plan, but with no approver lets the model out", async () => {
    const approver = vi.fn();
    expect((await decidedBy(approver, [enter, exit, change, "ok"])).written).toBe(false);
    expect(approver).not.toHaveBeenCalled();
    expect((await decidedBy(undefined, [enter, exit, change, "ok"])).written).toBe(true);
  });
});

describe("soft", () => {
  const phases = [{ goal: "Edit", acceptance: ["a exists", "b stays"], check: "ls" }];
  const submit = call("plan", { title: "Title", phases, check: "pnpm test" });

  it("saves each plan as Markdown, without asking unless the user wanted one", async () => {
    const approver = vi.fn();
    const { agent, model, plan } = await setUp([submit, submit, "ok"], { mode: "soft", approver });
    await agent.run("go");

    const { path, planning } = await plan();
    expect(readFileSync(path.replace("plan-2.md", "plan-1.md"), "utf8")).toBe(
      "# Title\n\n## Phase 1: Edit\n\n- [ ] a exists\n- [ ] b stays\n\nCheck: ls\n\n## Overall check\n\npnpm test\n",
    );
    expect([planning, approver.mock.calls]).toEqual([false, []]);
    expect(model.requests[0].messages[0].content).toContain("call plan");
    expect(JSON.stringify(model.requests[0].tools)).not.toContain("enter_plan_mode");
  });

  it("refuses a phase with no check", async () => {
    const { agent } = await setUp([], { mode: "soft" });
    const result = await agent.callTool("plan", { title: "T", phases: [{ ...phases[0], check: " " }], check: "x" });
    expect(result.text).toMatch(/^Error.*phases\[0\]\.check/s);
  });

  it("asks the approver in plan mode, and yet does not stop a defiant write", async () => {
    const approver = () => ({ decision: "revise", comment: "No" });
    const { agent, cwd, plan, results } = await setUp([submit, change, "ok"], { mode: "soft", start: true, approver });
    await agent.run("go");
    expect(results()[0]).toMatch(/The user says: No/);
    expect([(await plan()).planning, readdirSync(cwd)]).toEqual([true, ["a.txt"]]);
  });

  it("waits too, and keeps the edits that were made meanwhile", async () => {
    const approver = () => ({ decision: "wait" });
    const { agent, plan, results } = await setUp([submit, "ok"], { mode: "soft", start: true, approver });
    const { waiting } = await agent.run("go");
    writeFileSync((await plan()).path, "EDITED");
    await agent.resume(waiting[0].id, { approve: true });
    expect(results()[0]).toMatch(/approved.*EDITED$/s);
  });

  it("takes no plan from a child", async () => {
    const { agent, model, plan } = await setUp([submit, "done"], { mode: "soft", start: true });
    await (await agent.inspect()).session.spawn("task");
    expect(model.lastToolResult()).toMatch(/Only the main agent/);
    expect((await plan()).planning).toBe(true);
  });
});
