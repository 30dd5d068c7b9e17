import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { client, methods, ndJsonStream } from "@agentclientprotocol/sdk";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { expect, it, onTestFinished } from "vitest";
import { SOON, workplace } from "./command.ts";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const { session } = methods.agent;

/** The SDK's own client plays the editor. Each of `answers` is the id of an option, or a function that replies. */
async function editor(place, { args = [], answers = [], mcpServers = [], load } = {}) {
  const { stdin, stdout, done } = place.start(["--acp", "--no-memory", ...args], { input: null });
  const [updates, questions] = [[], []];
  const { agent } = client({ name: "test" })
    .onNotification(methods.client.session.update, ({ params }) => void updates.push(params.update))
    .onRequest(methods.client.session.requestPermission, ({ params }) => {
      questions.push(params);
      const answer = answers.shift();
      return typeof answer === "function" ? answer() : { outcome: { outcome: "selected", optionId: answer } };
    })
    .connect(ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout)));
  const close = () => stdin.end() && done;
  onTestFinished(close);

  await agent.request(methods.agent.initialize, { protocolVersion: 1 });
  const where = { cwd: place.cwd, mcpServers };
  if (load) await agent.request(session.load, { ...where, sessionId: load });
  const sessionId = load ?? (await agent.request(session.new, where)).sessionId;

  const toBlock = (block) => (typeof block === "string" ? { type: "text", text: block } : block);
  const all = (kind) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind);
  return {
    ...{ agent, sessionId, questions, all, close },
    send: async (...blocks) =>
      (await agent.request(session.prompt, { sessionId, prompt: blocks.map(toBlock) })).stopReason,
    cancel: () => agent.notify(session.cancel, { sessionId }),
    text: (kind = "agent_message_chunk") => all(kind).reduce((text, { content }) => text + content.text, ""),
    ends: () => all("tool_call_update").filter(({ status }) => status === "completed" || status === "failed"),
  };
}

it("streams text and reasoning, shows edits as diffs, and the to-do list as the plan", async () => {
  const model = await scriptedModel([
    { reasoning: "Hmm.", calls: [call("todo", { items: [{ text: "Edit", status: "done" }] })] },
    [call("edit", { path: "a.txt", old_text: "two", new_text: "2" }), call("write", { path: "b.txt", content: "new" })],
    "Both files are changed now.",
  ]);
  const place = workplace(model, { "a.txt": "one\ntwo\n" });
  const ed = await editor(place);

  expect(await ed.send("go")).toBe("end_turn");
  expect([ed.text(), ed.text("agent_thought_chunk")]).toEqual(["Both files are changed now.", "Hmm."]);
  expect(ed.all("agent_message_chunk").length).toBeGreaterThan(1);
  expect(ed.all("plan")).toMatchObject([{ entries: [{ content: "Edit", status: "completed" }] }]);
  const path = join(place.cwd, "a.txt");
  expect(ed.all("tool_call")[1]).toMatchObject({ title: "edit a.txt", kind: "edit", locations: [{ path }] });
  expect(ed.ends().slice(1)).toMatchObject([
    { status: "completed", content: [{ type: "diff", path, oldText: "one\ntwo\n", newText: "one\n2\n" }] },
    { status: "completed", content: [{ type: "diff", path: join(place.cwd, "b.txt"), newText: "new" }] },
  ]);
  expect(ed.all("usage_update")[0].used).toBeGreaterThan(0);
});

it("asks about a command on its own tool call, and runs it only after a yes", async () => {
  const names = ["no", "cancelled", "failed", "unknown", "yes", "yes"];
  const model = await scriptedModel([...names.map((name) => call("bash", { command: `touch ${name}` })), "ok"]);
  const place = workplace(model);
  const cancelled = () => ({ outcome: { outcome: "cancelled" } });
  const ed = await editor(place, { answers: ["no", cancelled, () => Promise.reject(new Error()), "odd", "session"] });
  await ed.send("go");

  expect(names.filter((name) => existsSync(join(place.cwd, name)))).toEqual(["yes", "yes"]);
  const callIds = ed.all("tool_call").map(({ toolCallId }) => toolCallId);
  expect(ed.questions.map(({ toolCall }) => toolCall.toolCallId)).toEqual(callIds.slice(0, 5));
  expect(ed.questions[0].options.map(({ kind }) => kind)).toEqual([
    "allow_once",
    "allow_always",
    "allow_always",
    "reject_once",
  ]);
  expect(ed.questions[0].toolCall.content[0].content.text).toContain("$ touch no");
  expect(ed.ends().map(({ status }) => status)).toEqual([...Array(4).fill("failed"), "completed", "completed"]);
});

it("cancels a reply, and a question that the editor never answers, and then goes on", async () => {
  const script = [{ text: "Going", end: "stall" }, call("bash", { command: "touch made" }), "Here."];
  const place = workplace(await scriptedModel(script));
  const ed = await editor(place, { answers: [() => new Promise(() => {})] });

  for (const hasStarted of [() => ed.text() === "Going", () => ed.questions.length === 1]) {
    const turn = ed.send("go");
    await expect.poll(hasStarted, SOON).toBe(true);
    await ed.cancel();
    expect(await turn).toBe("cancelled");
  }
  expect([await ed.send("there?"), existsSync(join(place.cwd, "made"))]).toEqual(["end_turn", false]);
});

it("offers the slash commands that fit an editor, and asks the question of /undo", async () => {
  const model = await scriptedModel([call("write", { path: "a.txt", content: "new" }), "Written."]);
  const place = workplace(model, { "a.txt": "old", ".claude/commands/fix.md": "Fix $1." });
  const ed = await editor(place, { answers: ["yes"] });
  await ed.send("/fix a.txt");
  await ed.send("/undo");

  const names = ed.all("available_commands_update")[0].availableCommands.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["fix", "compact", "undo", "plan"]));
  expect(names).not.toContain("new");
  expect(JSON.stringify(model.requests[0])).toContain("Fix a.txt.");
  expect([readFileSync(join(place.cwd, "a.txt"), "utf8"), ed.text()]).toEqual([
    "old",
    expect.stringContaining("Rolled back"),
  ]);
  await expect(ed.send("/new")).rejects.toThrow("There is no command /new");
});

it("approves a plan in the editor, and reports a spent budget", async () => {
  const path = (request) => JSON.stringify(request.messages).match(/\/[\w/.-]+plan-1\.md/)[0];
  const writePlan = (request) => call("write", { path: path(request), content: "Step one." });
  const model = await scriptedModel([
    writePlan,
    call("exit_plan_mode"),
    call("write", { path: "a", content: "" }),
    "So far.",
  ]);
  const place = workplace(model);
  const ed = await editor(place, { args: ["--plan", "--max-steps", "3"], answers: ["approve"] });

  expect(await ed.send("go")).toBe("max_turn_requests");
  expect(ed.questions[0].options.map(({ kind }) => kind)).toEqual(["allow_once", "reject_once"]);
  expect(ed.questions[0].toolCall.content[0].content.text).toContain("Step one.");
  expect(existsSync(join(place.cwd, "a"))).toBe(true);
});

it("ends the call of a plan that the user turns down", async () => {
  const path = (request) => JSON.stringify(request.messages).match(/\/[\w/.-]+plan-1\.md/)[0];
  const writePlan = (request) => call("write", { path: path(request), content: "Step one." });
  const model = await scriptedModel([writePlan, call("exit_plan_mode")]);
  const ed = await editor(workplace(model), { args: ["--plan"], answers: ["wait"] });

  expect(await ed.send("go")).toBe("end_turn");
  const { toolCallId } = ed.all("tool_call").find(({ title }) => title === "exit_plan_mode");
  expect(ed.ends().at(-1)).toMatchObject({ toolCallId, status: "failed" });
});

it("runs one line that starts with !, but sends several to the model", async () => {
  const model = await scriptedModel(["ok"]);
  const place = workplace(model);
  const ed = await editor(place);
  await ed.send("!touch typed\n");
  await ed.send("!important: never run\ntouch pasted");

  expect(["typed", "pasted"].map((name) => existsSync(join(place.cwd, name)))).toEqual([true, false]);
  expect(model.requests).toHaveLength(1);
});

it("attaches images and linked files, but no file that a rule hides", async () => {
  const model = await scriptedModel(["ok"]);
  const place = workplace(model, { "my notes.md": "NOTES", key: "CANARY", ".agentignore": "key" });
  const link = (name) => ({ type: "resource_link", name, uri: `${pathToFileURL(join(place.cwd, name))}#L1` });
  const ed = await editor(place);
  await ed.send("see", link("my notes.md"), link("key"), { type: "image", mimeType: "image/png", data: PNG });

  expect(JSON.stringify(model.requests[0].messages)).toMatch(/^(?!.*CANARY).*NOTES.*image\/png;base64/);
  expect(ed.text()).toMatch(/> key is not attached\. DENIED/);
  await expect(ed.send({ type: "audio", mimeType: "audio/wav", data: "" })).rejects.toThrow("not audio");
});

it("loads a session after a restart, and replays it before it answers", async () => {
  const model = await scriptedModel([call("read", { path: "a.txt" }), "It says hello.", "Again."]);
  const place = workplace(model, { "a.txt": "hello" });
  const first = await editor(place);
  await first.send("read it");
  expect(await first.close()).toMatchObject({ code: 0, stderr: "" });

  const ed = await editor(place, { load: first.sessionId });
  expect([ed.text("user_message_chunk"), ed.text()]).toEqual(["read it", "It says hello."]);
  expect(ed.ends()).toMatchObject([{ status: "completed", content: [{ content: { text: "    hello" } }] }]);
  await ed.send("once more");
  expect(JSON.stringify(model.requests[2].messages)).toContain("It says hello.");
  const missing = ed.agent.request(session.load, { sessionId: "gone", cwd: place.cwd, mcpServers: [] });
  await expect(missing).rejects.toMatchObject({ code: -32002 });
});

it("uses the editor's MCP servers, and does not start an untrusted one of the project", async () => {
  const server = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
      "tools/list": { tools: [{ name: "count", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: "It is " + process.env.START * 2 }] },
    }[method];
    const reply = result ? { result } : { error: { code: -32601, message: "unknown" } };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  })`;
  const model = await scriptedModel([call("mcp__shop__count"), "ok"]);
  const place = workplace(model, { ".mcp.json": { mcpServers: { a: { command: "touch", args: ["ran"] } } } });
  const shop = { name: "shop", command: process.execPath, args: ["-e", server], env: [{ name: "START", value: "21" }] };
  const ed = await editor(place, { mcpServers: [shop], answers: ["once"] });
  await ed.send("go");

  expect(model.lastToolResult()).toContain("It is 42");
  expect([ed.text(), existsSync(join(place.cwd, "ran"))]).toEqual([expect.stringContaining("/mcp trust"), false]);
});

it("tells the editor what went wrong, with no key in it", async () => {
  const model = await scriptedModel([{ status: 401 }, "Fine."]);
  const place = workplace(model);
  place.env.MINI_HERMES_API_KEY = "my-SECRET-key";
  const ed = await editor(place);

  await expect(ed.send("go")).rejects.toThrow(/^(?!.*SECRET).*What to do/s);
  await expect(ed.agent.request(session.new, { cwd: join(place.cwd, "gone"), mcpServers: [] })).rejects.toThrow(
    "is not a folder",
  );
  await ed.agent.request(session.close, { sessionId: ed.sessionId });
  await expect(ed.send("go")).rejects.toThrow("no open session");
});
