import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { call } from "@mini-hermes/scripted-model";
import { describe, expect, it, vi } from "vitest";
import { change, enter, exit, setUp, writePlan } from "./fixtures.ts";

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

  it("with nobody to ask, stays on and asks once a turn", async () => {
    const approver = vi.fn(() => ({ decision: "wait" }));
    const steps = [enter, writePlan("A"), exit, exit, change, "ok", exit, "ok"];
    const { agent, verdict, written, plan } = await decidedBy(approver, steps);
    expect(verdict).toMatch(/End your turn/);
    expect([written, approver.mock.calls.length]).toEqual([false, 1]);
    expect(await plan()).toMatchObject({ planning: true, waiting: true });

    await agent.run("again");
    expect(approver).toHaveBeenCalledTimes(2);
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

  it("takes no plan from a child", async () => {
    const { agent, model, plan } = await setUp([submit, "done"], { mode: "soft", start: true });
    await (await agent.inspect()).session.spawn("task");
    expect(model.lastToolResult()).toMatch(/Only the main agent/);
    expect((await plan()).planning).toBe(true);
  });
});
