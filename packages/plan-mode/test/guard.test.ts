import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { builtinTools, mountLayers, sessionStore, tool } from "@mini-hermes/five-module";
import { planMode } from "@mini-hermes/plan-mode";
import { call } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import { change, enter, exit, folder, setUp, writePlan } from "./fixtures.ts";

const custom = (name, more) => tool({ name, description: name, parameters: z.object({}), run: () => "RAN", ...more });

it("denies a defiant write, and allows it once the model has planned and left", async () => {
  const { agent, model, cwd, plan, results } = await setUp([[enter, change], writePlan("PLAN"), exit, change, "ok"]);
  await agent.run("go");

  expect(results().map((text) => text.slice(0, 6))).toEqual(["Plan m", "DENIED", "Wrote ", "Plan m", "Wrote "]);
  expect(readdirSync(cwd)).toEqual(["a.txt"]);
  await agent.close();
  expect(readFileSync((await plan()).path, "utf8")).toBe("PLAN");
  for (const [index, { messages, tools }] of model.requests.slice(1).entries()) {
    const earlier = model.requests[index];
    expect([messages.slice(0, earlier.messages.length), tools]).toEqual([earlier.messages, earlier.tools]);
  }
});

it.each(["echo hi > a.txt", "ls; touch b", "find . -name c -delete", "ls"])("denies the shell: %s", async (command) => {
  const { agent, cwd } = await setUp([], { start: true });
  writeFileSync(join(cwd, "c"), "");
  expect((await agent.callTool("bash", { command })).text).toMatch(/^DENIED.*plan-1\.md/);
  expect(readdirSync(cwd)).toEqual(["c"]);
});

it("judges a tool by what it declares, not by its name", async () => {
  const tools = [
    custom("reads", { effects: () => [{ path: "a", access: "R" }] }),
    custom("pure", { effects: () => [] }),
    custom("read", {}),
    custom("executes", { effects: () => [{ path: "a", access: "X" }] }),
    custom("copies", { effects: () => ["R", "W"].map((access) => ({ path: "a", access })) }),
    custom("shell", { effects: () => [], command: () => "ls" }),
  ];
  const { agent } = await setUp([], { start: true }, { tools });
  const outcomes = await Promise.all(tools.map(async ({ name }) => (await agent.callTool(name, {})).outcome));
  expect(outcomes).toEqual(["ok", "ok", "denied", "denied", "denied", "denied"]);
});

it("allows the plan file behind a linked folder, but not a link in its place", async () => {
  const link = join(folder(), "link");
  symlinkSync(folder(), link);
  const { agent, cwd, plan } = await setUp([], { start: true }, { sessions: sessionStore(link) });
  const { path } = await plan();
  mkdirSync(dirname(path), { recursive: true });
  expect((await agent.callTool("write", { path, content: "x" })).outcome).toBe("ok");

  await agent.callTool("exit_plan_mode", {});
  await agent.callTool("enter_plan_mode", {});
  const second = (await plan()).path;
  symlinkSync(join(cwd, "a.txt"), second);
  expect((await agent.callTool("write", { path: second, content: "x" })).outcome).toBe("denied");
  expect(readdirSync(cwd)).toEqual([]);
});

it("allows a write only if its path leads to the plan file", async () => {
  const { agent, plan } = await setUp([], { start: true });
  const { path: planPath } = await plan();
  const segment = fc.constantFrom(".", "..", "plans", "plan-1.md", "plan-2.md", "plan-1.md.bak");
  await fc.assert(
    fc.asyncProperty(fc.array(segment, { minLength: 1, maxLength: 3 }), async (segments) => {
      const path = [dirname(planPath), ...segments].join("/");
      const { outcome } = await agent.callTool("write", { path, content: "x" });
      expect(outcome).toBe(join(path) === planPath ? "ok" : "denied");
    }),
  );
});

it("binds a child, which can neither leave nor write", async () => {
  const child = custom("child", { effects: () => [], run: (_, { session }) => session.spawn("task") });
  const script = [call("child"), [exit, change], "child done", "ok"];
  const { agent, model, cwd, plan } = await setUp(script, { start: true }, { tools: [...builtinTools, child] });
  await agent.run("go");

  const seen = model.requests[2].messages.slice(-2).map(({ content }) => content);
  expect(seen).toEqual([expect.stringMatching(/^DENIED: Only the main agent/), expect.stringMatching(/^DENIED/)]);
  expect(existsSync(join(cwd, "a.txt"))).toBe(false);
  expect((await plan()).planning).toBe(true);
});

it("does not let a child lock its parent in", async () => {
  const { agent, plan } = await setUp([enter, "done"]);
  await (await agent.inspect()).session.spawn("task");
  expect(await plan()).toBeUndefined();
});

it("guards another loop's own tool, and survives that loop's save", async () => {
  const cwd = folder();
  const first = await mountLayers([planMode()], { cwd });
  expect(await first.tools[0].execute({})).toMatch(/plan-1\.md.*acceptance conditions/s);

  const second = await mountLayers([planMode()], { cwd, saved: JSON.parse(JSON.stringify(first.save())) });
  expect(await second.wrap(custom("deploy")).execute({})).toMatch(/^DENIED/);
  await second.tools[1].execute({});
  expect(await second.wrap(custom("deploy")).execute({})).toBe("RAN");
});

it("tells a child about plan mode before its task, and only while it is on", async () => {
  const { agent, model, command } = await setUp(["one", "two"], { start: true });
  const { session } = await agent.inspect();
  await session.spawn("task");
  await command("run");
  await session.spawn("task");
  expect(model.requests.map(({ messages }) => /Plan mode is on/.test(messages[1].content))).toEqual([true, false]);
});

it("lets through a command that the user typed", async () => {
  const { agent } = await setUp([], { start: true });
  const result = await agent.callTool("bash", { command: "echo mine" }, { approvedByUser: true });
  expect(result).toMatchObject({ outcome: "ok", text: expect.stringContaining("mine") });
});
