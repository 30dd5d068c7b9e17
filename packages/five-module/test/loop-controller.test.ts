import { existsSync } from "node:fs";
import { join } from "node:path";
import { call } from "@mini-hermes/scripted-model";
import { describe, expect, it } from "vitest";
import { gate, simpleTool, start } from "./harness.ts";

const endless = ({ tools, messages }) =>
  tools ? call("calculate", { expression: `${messages.length}` }) : "So far: little.";
const never = () => new Promise(() => {});

describe("budgets", () => {
  it("ends with one call without tools, and starts afresh next turn", async () => {
    const { agent, model } = await start(endless, { maxSteps: 3 });
    for (const prompt of ["go", "go on"]) {
      expect(await agent.run(prompt)).toMatchObject({ text: "So far: little.", stopReason: "budget", steps: 4 });
    }
    expect(model.requests.slice(0, 5).map(({ tools }) => Boolean(tools))).toEqual([true, true, true, false, true]);
  });

  it("counts an answer on the last step as done", async () => {
    const { agent } = await start([call("time"), "ok"], { maxSteps: 2 });
    expect((await agent.run("go")).stopReason).toBe("done");
  });

  it("stops when the tokens are spent", async () => {
    const step = { calls: [call("time")], usage: { input: 500, output: 100 } };
    const { agent } = await start([step, step, "summary"], { tokenBudget: 1000 });
    expect(await agent.run("go")).toMatchObject({ text: "summary", stopReason: "budget" });
  });

  it("runs nothing that the grace call asks for", async () => {
    const { agent, cwd, model } = await start([call("time"), call("write", { path: "a", content: "" }), "ok"], {
      maxSteps: 1,
    });
    expect((await agent.run("go")).text).toMatch(/limit of 1 step is/);
    await agent.run("again");
    expect([existsSync(join(cwd, "a")), model.refusals]).toEqual([false, []]);
  });

  it("asks for the rest of an answer that hit the output cap, and never calls half of one done", async () => {
    const whole = await start([{ text: "The answer is 4", finish: "length" }, "2."]);
    expect(await whole.agent.run("go")).toMatchObject({ text: "The answer is 42.", stopReason: "done" });
    const cut = await start(() => ({ text: "la", finish: "length" }));
    expect(await cut.agent.run("go")).toMatchObject({ text: "lalalala", stopReason: "budget" });
  });
});

describe("repeated calls", () => {
  it("draw a nudge at the third and a stop at the fifth", async () => {
    const { agent, model, of } = await start(({ tools }) => (tools ? call("ls") : "Stuck."));
    expect(await agent.run("go")).toMatchObject({ text: "Stuck.", stopReason: "budget" });
    expect(of("tool_end").length).toBe(5);
    expect(model.requests[3].messages.at(-1).content).toMatch(/repeating/);
  });

  it("are caught in a circle too", async () => {
    let step = 0;
    const { agent, of } = await start(({ tools }) =>
      tools ? call("calculate", { expression: `${step++ % 2}` }) : "Stuck.",
    );
    await agent.run("go");
    expect(of("tool_end").length).toBe(6);
  });

  it("are left alone while their results change", async () => {
    let percent = 0;
    const { agent, of } = await start([...Array(8).fill(call("poll")), "ok"], {
      tools: [simpleTool("poll", () => percent++)],
    });
    expect([(await agent.run("go")).stopReason, of("note")]).toEqual(["done", []]);
  });
});

describe("an interrupt", () => {
  it("stops the stream and keeps the text so far, marked", async () => {
    const stop = new AbortController();
    const onEvent = (event) => event.type === "text" && stop.abort();
    const { agent, history } = await start([{ text: "Half", end: "stall" }, "ok"], { onEvent });

    expect(await agent.run("go", { signal: stop.signal })).toMatchObject({ text: "Half", stopReason: "interrupted" });
    expect((await history())[1]).toMatchObject({ content: "Half\n[interrupted by the user]", interrupted: true });
    expect((await agent.run("again")).text).toBe("ok");
  });

  it("answers every open call at once, even if the tool does not listen, and starts no more", async () => {
    const stop = new AbortController();
    const tools = [
      simpleTool("deaf", () => never(stop.abort()), { alone: true }),
      simpleTool("next", () => expect.unreachable()),
    ];
    const { agent, model, of } = await start([[call("deaf"), call("next")], "ok"], { tools });

    expect((await agent.run("go", { signal: stop.signal })).stopReason).toBe("interrupted");
    await agent.run("go on");
    expect(of("tool_end").map(({ outcome }) => outcome)).toEqual(["interrupted", "interrupted"]);
    expect(model.requests[1].messages.map(({ role }) => role).join()).toBe("system,user,assistant,tool,tool,user");
  });

  it("ends a wait between retries, a hook and a question", async () => {
    for (const place of ["retry", "beforeTurn", "beforeTool"]) {
      const stop = new AbortController();
      const { agent } = await start([place === "retry" ? { status: 500 } : call("time")], {
        retry: { baseMs: 1e6, maxMs: 1e6 },
        layers: [{ name: "slow", [place]: () => never(stop.abort()) }],
        onEvent: (event) => event.type === "retry" && stop.abort(),
      });
      expect((await agent.run("go", { signal: stop.signal })).stopReason).toBe("interrupted");
    }
  });

  it("does not wait for a layer that is slow to open", async () => {
    const [stop, slow] = [new AbortController(), gate()];
    const { agent } = await start(["ok"], { layers: [{ name: "slow", open: () => stop.abort() ?? slow.opened }] });
    expect((await agent.run("go", { signal: stop.signal })).stopReason).toBe("interrupted");
    slow.open();
    expect((await agent.run("again")).text).toBe("ok");
  });

  it("is implied by a new message, and by close", async () => {
    let started = gate();
    const tools = [simpleTool("slow", () => never(started.open()))];
    const { agent, model } = await start([call("slow"), "redirected", call("slow")], { tools });

    const first = agent.run("go");
    await started.opened;
    expect((await agent.run("no, this")).text).toBe("redirected");
    expect((await first).stopReason).toBe("interrupted");

    started = gate();
    const third = agent.run("once more");
    await started.opened;
    await agent.close();
    expect([(await third).stopReason, model.refusals]).toEqual(["interrupted", []]);
    await expect(agent.run("late")).rejects.toThrow(/closed/);
  });
});
