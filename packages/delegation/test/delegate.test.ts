import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { delegation } from "@mini-hermes/delegation";
import { ConfigError, deny, mountLayers } from "@mini-hermes/five-module";
import { currentPlan, planMode } from "@mini-hermes/plan-mode";
import { call } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { delegate, ended, held, pidIn, sleep60, start } from "./setup.ts";

const toolsOf = (request) => request.tools.map((tool) => tool.function.name);
const write = call("write", { path: "a.txt", content: "x" });

describe("delegate", () => {
  it("runs children side by side with fresh context, and returns only their summaries, in order", async () => {
    const slow = held("first answer");
    const { agent, requests, results, events } = await start({
      "private words": [delegate("one", "two")],
      one: [slow.step],
      two: [call("calculate", { expression: "1234 * 2" }), "second answer"],
    });
    const turn = agent.run("private words");
    await vi.waitUntil(() => events.some(({ line }) => line === "Task 2 of 2 done: two"), 30_000);
    slow.release();
    await turn;

    expect(results("private words")).toEqual(["## Task 1\nfirst answer\n\n## Task 2\nsecond answer"]);
    expect(results("two")).toEqual(["2468"]);
    expect(JSON.stringify(requests("one"))).not.toContain("private words");
  });

  it("keeps the other results when one child fails", async () => {
    const { agent, results } = await start({ go: [delegate("bad", "good")], bad: [{ status: 400 }], good: ["fine"] });
    await agent.run("go");
    expect(results("go")[0]).toMatch(/^## Task 1 \(failed\)\n.*400.*## Task 2\nfine$/s);
  });

  it.each([[[]], [[" "]], [Array(9).fill("task")], [[7]]])(
    "refuses the tasks %j and starts no child",
    async (tasks) => {
      const { agent, model } = await start({});
      expect((await agent.callTool("delegate", { tasks })).outcome).toBe("error");
      expect(model.requests).toEqual([]);
    },
  );

  it("keeps order and the limit, whichever children fail and whenever they end", async () => {
    const plans = fc.array(fc.record({ ticks: fc.nat(20), fails: fc.boolean() }), { minLength: 1, maxLength: 8 });
    const property = fc.asyncProperty(plans, fc.integer({ min: 1, max: 4 }), async (children, maxParallel) => {
      let [running, most] = [0, 0];
      const spawn = async (task) => {
        const index = Number.parseInt(task, 10);
        most = Math.max(most, ++running);
        for (let tick = 0; tick <= children[index].ticks; tick++) await null;
        running--;
        if (children[index].fails) throw new Error(`<${index}>`);
        return `<${index}>`;
      };
      const { tools } = await mountLayers([delegation({ maxParallel })], { spawn });
      const text = await tools[0].execute({ tasks: children.map((_, index) => `${index}`) });

      expect(text.match(/<\d>/g)).toEqual(children.map((_, index) => `<${index}>`));
      expect(text.split("(failed)").length - 1).toBe(children.filter(({ fails }) => fails).length);
      expect(most).toBe(Math.min(maxParallel, children.length));
    });
    await fc.assert(property);
  });

  it("adds nothing to a loop that cannot spawn", async () => {
    expect(await mountLayers([delegation()])).toMatchObject({ tools: [], commands: [] });
  });
});

describe("a child's limits", () => {
  it.each([1, 2])("stop nesting at depth %i", async (maxDepth) => {
    const scripts = { 0: [delegate("1")], 1: [delegate("2")], 2: [delegate("3")] };
    const { agent, requests } = await start(scripts, { limits: { maxDepth } });
    await agent.run("0");

    expect(toolsOf(requests(`${maxDepth}`)[0])).not.toContain("delegate");
    expect(requests(`${maxDepth + 1}`)).toEqual([]);
  });

  it.each([{ maxSteps: 2 }, { tokenBudget: 1500 }])("end a child that never does: %j", async (limits) => {
    const endless = ({ messages }) => ({
      calls: [call("calculate", { expression: `${messages.length}` })],
      usage: { input: 1000, output: 0 },
    });
    const { agent, requests, results } = await start({ go: [delegate("endless")], endless }, { limits });

    expect((await agent.run("go")).stopReason).toBe("done");
    expect(requests("endless").length).toBeLessThanOrEqual(3);
    expect(results("go")[0]).toContain("Stopped before");
  });

  it("allow only the listed tools, and none that the parent lacks", async () => {
    const limits = { tools: ["read", "not_the_parents"] };
    const { agent, requests, cwd } = await start({ go: [delegate("child")], child: [write] }, { limits });
    await agent.run("go");

    expect(toolsOf(requests("child")[0])).toEqual(["read"]);
    expect(existsSync(join(cwd, "a.txt"))).toBe(false);
  });

  it.each([{ maxDepth: 0 }, { maxParallel: 1.5 }, { maxSteps: Number.NaN }, { maxTasks: -1 }, { tools: "read" }])(
    "are refused by name when wrong: %j",
    async (limits) => {
      const error = await mountLayers([delegation(limits)]).catch((error) => error);
      expect(error).toBeInstanceOf(ConfigError);
      expect(error.message).toContain(Object.keys(limits)[0]);
    },
  );
});

describe("a child can do no more than its parent", () => {
  it("passes the parent's guards with each call", async () => {
    const guard = ({ effects }) =>
      effects?.some(({ path }) => path.endsWith("a.txt")) ? deny("Not that.") : undefined;
    const scripts = { go: [delegate("child")], child: [[write, call("write", { path: "b.txt", content: "y" })]] };
    const { agent, cwd } = await start(scripts, { layers: [{ name: "rules", guard }] });
    await agent.run("go");

    expect(existsSync(join(cwd, "a.txt"))).toBe(false);
    expect(readFileSync(join(cwd, "b.txt"), "utf8")).toBe("y");
  });

  it("cannot leave plan mode and then write", async () => {
    const approver = vi.fn(() => ({ decision: "approve" }));
    const scripts = { go: [], child: [call("exit_plan_mode"), write] };
    const { agent, cwd, results } = await start(scripts, { layers: [planMode({ start: true, approver })] });
    const { session } = await agent.inspect();
    // With a plan to approve, only being a child stands in the way.
    scripts.go.push(call("write", { path: currentPlan(session).path, content: "# Plan" }), delegate("child"));
    await agent.run("go");

    expect(results("child")[1]).toMatch(/^DENIED/);
    expect(existsSync(join(cwd, "a.txt"))).toBe(false);
    expect(currentPlan(session).planning).toBe(true);
    expect(approver).not.toHaveBeenCalled();
  });
});

it("stops every child and its process at an interrupt, starts no more, and leaves valid history", async () => {
  const scripts = { go: [delegate("a", "b", "queued"), "carried on"], a: [sleep60("a.pid")], b: [delegate("deep")] };
  const limits = { maxParallel: 2, maxDepth: 2 };
  const { agent, cwd, model, requests } = await start({ ...scripts, deep: [sleep60("deep.pid")] }, { limits });
  const controller = new AbortController();

  const turn = agent.run("go", { signal: controller.signal });
  const pids = await Promise.all(["a.pid", "deep.pid"].map((file) => pidIn(join(cwd, file))));
  controller.abort();

  expect((await turn).stopReason).toBe("interrupted");
  await Promise.all(pids.map(ended));
  expect((await agent.run("go on")).text).toBe("carried on");
  expect([requests("queued"), model.refusals]).toEqual([[], []]);
});
