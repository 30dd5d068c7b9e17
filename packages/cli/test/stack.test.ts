import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { eventsOf, workplace } from "./command.ts";

const SKILL = { "pack/tdd/SKILL.md": "---\nname: tdd\ndescription: Test first.\n---\nWrite the test first." };

/** Background calls, such as memory's, have no tools. They get an empty result and take no step of the script. */
async function withBackground(steps) {
  const model = await scriptedModel((request) => (request.tools ? steps.shift() : '{"facts":[]}'));
  return Object.assign(model, { turns: () => model.requests.filter(({ tools }) => tools) });
}

it("extends each request with the next, with all layers on and across a restart", async () => {
  const model = await withBackground([
    [call("load_skill", { name: "tdd" }), call("read", { path: "a.txt" })],
    call("edit", { path: "a.txt", old_text: "one", new_text: "two" }),
    "Edited.",
    call("enter_plan_mode"),
    call("bash", { command: "ls" }),
    call("exit_plan_mode"),
    "Planned.",
    call("remember", { text: "The user deploys on Fridays." }),
    "Noted.",
    call("bash", { command: "cat a.txt" }),
    call("recall", { query: "deploys" }),
    "Fridays.",
  ]);
  const place = workplace(model, { ...SKILL, "a.txt": "one\n", ".agentignore": "private", "AGENTS.md": "Be kind." });
  const flags = ["--yes", "--skills-dir", "pack"];
  await place.script(["change a.txt", "/status", "plan something", "Remember that I deploy on Fridays."], flags);
  expect((await place.run([...flags, "--continue", "when do I deploy?"])).stdout).toBe("Fridays.\n");

  const requests = model.turns();
  expect([requests.length, model.refusals]).toEqual([12, []]);
  for (const [at, next] of requests.slice(1).entries()) {
    const { tools, messages } = requests[at];
    expect(JSON.stringify(next.tools)).toBe(JSON.stringify(tools));
    expect(JSON.stringify(next.messages.slice(0, messages.length)), `request ${at + 2}`).toBe(JSON.stringify(messages));
  }
});

it("keeps the fixed prompt under 3,500 tokens", async () => {
  const model = await scriptedModel(["ok"]);
  await workplace(model, SKILL).run(["--skills-dir", "pack", "hi"]);
  const { messages, tools } = model.requests[0];
  expect(tools.length).toBeGreaterThan(20);
  // A cautious estimate: real tokenizers take more than four characters a token on this text.
  expect((messages[0].content.length + JSON.stringify(tools).length) / 3.5).toBeLessThan(3500);
});

it("starts a new session for a prompt, and goes on with --continue", async () => {
  const model = await withBackground(["A.", "B.", "C."]);
  const place = workplace(model);
  const idOf = async (...args) => eventsOf((await place.run(["--json", ...args])).stdout).at(-1).sessionId;
  const [first, second, third] = [await idOf("a?"), await idOf("b?"), await idOf("-c", "c?")];
  expect(second).not.toBe(first);
  expect(third).toBe(second);
});

it("denies the shell when nobody can be asked, and allows it with --yes", async () => {
  const touch = call("bash", { command: "touch made" });
  const model = await withBackground([touch, "No.", touch, "Yes."]);
  const place = workplace(model);
  expect((await place.run(["go"])).stderr).toMatch(/DENIED.*--yes/);
  expect(existsSync(join(place.cwd, "made"))).toBe(false);
  await place.run(["--yes", "go"]);
  expect(existsSync(join(place.cwd, "made"))).toBe(true);
});

it("prints a plan that nobody can approve, stays in plan mode, and leaves it with /run", async () => {
  const write = call("write", { path: "a.txt", content: "x" });
  const writePlan = (request) =>
    call("write", { path: JSON.stringify(request.messages).match(/\/[\w/.-]+plan-1\.md/)[0], content: "Step one." });
  const model = await scriptedModel([writePlan, call("exit_plan_mode"), write, "Waiting.", write, "Done."]);
  const place = workplace(model);

  const planned = await place.run(["--plan", "--no-memory", "go"]);
  expect([planned.code, model.requests.length]).toEqual([0, 2]);
  expect(planned.stderr).toMatch(/Step one\.\s+Nobody is here/);
  expect((await place.run(["--continue", "--no-memory", "write it anyway"])).stderr).toContain("DENIED");
  expect(existsSync(join(place.cwd, "a.txt"))).toBe(false);
  expect((await place.run(["--continue", "--yes", "--no-memory", "/run"])).stdout).toBe("Done.\n");
  expect(readFileSync(join(place.cwd, "a.txt"), "utf8")).toBe("x");
});

it("does not let --yes trust a project's MCP servers", async () => {
  const place = workplace(undefined, { ".mcp.json": { mcpServers: { a: { command: "touch", args: ["ran"] } } } });
  expect((await place.run(["--yes", "--list-tools"])).stderr).toContain("not trusted");
  expect(existsSync(join(place.cwd, "ran"))).toBe(false);
});
