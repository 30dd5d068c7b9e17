import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { ConfigError, mountLayers, sessionStore } from "@mini-hermes/five-module";
import { planMode } from "@mini-hermes/plan-mode";
import { describe, expect, it } from "vitest";
import { change, enter, exit, folder, setUp, writePlan } from "./fixtures.ts";

const stored = () => ({ sessions: sessionStore(folder()), sessionId: "s", cwd: folder() });
const notes = (model) =>
  JSON.stringify(model.requests.at(-1).messages).match(/plan-mode\\">\\nPlan mode is \w+/g) ?? [];
const modesTold = (model) => notes(model).map((note) => note.split(" ").at(-1));

describe("the state", () => {
  it("survives resume, and the model is not told twice", async () => {
    const options = stored();
    const first = await setUp([enter, "ok"], {}, options);
    await first.agent.run("go");
    await first.agent.close();

    const { agent, model } = await setUp([change, "ok"], {}, options);
    await agent.run("go on");
    expect(model.lastToolResult()).toMatch(/^DENIED/);
    expect(modesTold(model)).toEqual(["on"]);
  });

  it.each([
    [[enter], ["on"], []],
    [[enter, exit], ["on", "off"], ["a.txt"]],
  ])("survives compression, and so does what the model knows of it (%#)", async (switches, told, files) => {
    const long = "words ".repeat(300);
    const { agent, model, cwd } = await setUp([switches, long, long, "A summary.", change, "ok"], {}, stored());
    await agent.run("one");
    await agent.run("two");
    await agent.compress();
    const kept = (await agent.inspect()).messages.filter(({ origin }) => origin).map(({ origin }) => origin);
    expect(kept).toEqual([...told.map(() => "plan-mode"), "summary"]);

    await agent.run("three");
    expect([modesTold(model), readdirSync(cwd)]).toEqual([told, files]);
  });

  it("gives a fork its own copy of the plan, and tells the model where", async () => {
    const { agent, plan } = await setUp([enter, writePlan("OLD"), "ok", writePlan("NEW"), "ok"], {}, stored());
    await agent.run("go");
    const parent = (await plan()).path;
    await agent.fork();
    const fork = (await plan()).path;
    expect(readFileSync(fork, "utf8")).toBe("OLD");

    await agent.run("again");
    expect([readFileSync(parent, "utf8"), readFileSync(fork, "utf8")]).toEqual(["OLD", "NEW"]);
    expect((await agent.callTool("write", { path: parent, content: "x" })).outcome).toBe("denied");
  });

  it("keeps earlier plans, even one that a retry has forgotten", async () => {
    const planOnce = (text) => [enter, writePlan(text), exit, "ok"];
    const { agent, plan } = await setUp(["A", "B", "C"].flatMap(planOnce), {}, stored());
    await agent.run("one");
    await agent.run("two");
    await agent.retry();
    const { path } = await plan();
    const read = (n) => readFileSync(path.replace("plan-3", `plan-${n}`), "utf8");
    expect([1, 2, 3].map(read)).toEqual(["A", "B", "C"]);
  });

  it("is refused if a newer version wrote it", async () => {
    const saved = { version: 1, id: "s", state: { "plan-mode": { version: 2 } }, origins: [], pending: [] };
    await expect(mountLayers([planMode()], { saved })).rejects.toThrow(/version 2/);
  });
});

describe("options", () => {
  it("start holds for new and resumed sessions, but a fork keeps its parent's approval", async () => {
    const options = stored();
    const first = await setUp([exit, "ok"], { start: true }, options);
    expect((await first.plan()).planning).toBe(true);
    expect(options.sessions.list()).toEqual([]);
    await first.agent.run("go");
    await first.agent.fork();
    expect((await first.plan()).planning).toBe(false);
    await first.agent.open();
    expect((await first.plan()).planning).toBe(true);

    expect((await (await setUp([], { start: true }, options)).plan()).planning).toBe(true);
  });

  it("an unknown mode stops the start", async () => {
    await expect(mountLayers([planMode({ mode: "firm" })])).rejects.toThrow(ConfigError);
  });
});

describe("commands", () => {
  it("/plan enters and shows the plan, and /run starts on it as the user left it", async () => {
    const approver = () => ({ decision: "wait" });
    const script = [writePlan("PLAN\u001b[2J"), "ok", change, "ok"];
    const { agent, model, cwd, plan, command } = await setUp(script, { approver });
    const status = async () => (await (await agent.inspect()).status()).find(({ layer }) => layer === "plan-mode").text;
    expect(await status()).toBe("Plan mode (hard): off");

    await agent.run((await command("plan", "add a")).prompt);
    expect(await command("plan")).toMatch(/\n\nPLAN\[2J$/);
    expect(await status()).toMatch(/: on, .*plan-1\.md$/);

    writeFileSync((await plan()).path, "EDITED");
    await agent.run((await command("run")).prompt);
    expect(JSON.stringify(model.requests.at(-1))).toContain("EDITED");
    expect([modesTold(model), readdirSync(cwd)]).toEqual([["on", "off"], ["a.txt"]]);
  });

  it("/run with no plan only leaves, and the model never hears of it", async () => {
    const { agent, model, command } = await setUp(["ok"]);
    expect(await command("run")).toMatch(/already off/);
    await command("plan");
    expect(await command("run")).toMatch(/No plan was written/);
    await agent.run("go");
    expect(model.requests[0].messages).toHaveLength(2);
  });
});
