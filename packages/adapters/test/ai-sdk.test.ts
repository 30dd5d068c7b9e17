import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { withLayers } from "@mini-hermes/adapters/ai-sdk";
import { deny, wait } from "@mini-hermes/five-module/layer";
import { planMode } from "@mini-hermes/plan-mode";
import { call } from "@mini-hermes/scripted-model";
import { generateText, isStepCount, streamText, tool } from "ai";
import { expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { modelOf, project, sent } from "./setup.ts";

const own = (execute, rest = {}) => tool({ inputSchema: z.looseObject({}), execute, ...rest });
const aiSdkModel = ({ baseURL, name }) => createOpenAICompatible({ name: "test", baseURL })(name);
const remark = { name: "remark", afterTool: () => "Remark." };

async function prepare(layers, script, given = {}) {
  const model = await modelOf(script);
  const place = project();
  const prompt = given.messages ? undefined : "Go.";
  return {
    ...place,
    model,
    options: await withLayers(layers, { ...place.options, model: aiSdkModel(model), prompt, ...given }),
  };
}

it("runs a streaming tool, passes on its early results, and does not start it when it is denied", async () => {
  const started = [];
  const brew = own(async function* ({ tea }) {
    started.push(tea);
    yield { status: "steeping" };
    yield { status: "ready" };
  });
  const layer = { name: "no-oolong", guard: ({ args }) => (args.tea === "oolong" ? deny("None left.") : undefined) };
  const script = [call("brew", { tea: "oolong" }), call("brew", { tea: "sencha" }), "Done."];
  const { options, model } = await prepare([layer], script, { tools: { brew } });

  const early = [];
  for await (const part of streamText(options).stream) if (part.preliminary) early.push(part.output.status);
  expect([started, early]).toEqual([["sencha"], ["steeping", "ready"]]);
  expect(sent(model.requests[1])).toContain('"DENIED: None left."');
  expect(model.lastToolResult()).toBe('{"status":"ready"}');
});

it("gives the caller a tool's own output, and the model its toModelOutput with what the layers add", async () => {
  const output = { rows: ["x".repeat(200_000)], at: new Date(0) };
  const toModelOutput = ({ output }) => ({ type: "text", value: `${output.rows.length} row` });
  const { options, model } = await prepare([remark], [call("query"), "Done."], {
    tools: { query: own(() => output, { toModelOutput }) },
  });
  expect((await generateText(options)).toolResults[0].output).toBe(output);
  expect(model.lastToolResult()).toBe("1 row\n\nRemark.");
});

it.each([
  [{ from: "R", to: "W" }, { from: "a", to: ["b", "c"] }, ["R a", "W b", "W c"], undefined],
  [{}, { path: "a" }, [], undefined],
  [{ line: "command" }, { line: "ls -l" }, undefined, "ls -l"],
  [({ id }) => [{ path: `notes/${id}`, access: "W" }], { id: 7 }, ["W notes/7"], undefined],
  [undefined, { path: "a" }, undefined, undefined],
  [{ path: "R" }, {}, undefined, undefined],
  [{ line: "command" }, { cmd: "ls" }, undefined, undefined],
  [{ line: "command" }, { line: ["ls", "rm a"] }, undefined, undefined],
  [{ first: "command", second: "command" }, { first: "ls", second: "rm a" }, undefined, "ls\nrm a"],
  [{ path: "write" }, { path: "a" }, undefined, undefined],
])("shows guards the effects %j of a call with %j", async (declared, args, effects, command) => {
  const guard = vi.fn();
  const given = { tools: { act: own(() => "Ran.") }, effects: { act: declared } };
  const { options } = await prepare([{ name: "spy", guard }], [call("act", args), "Done."], given);
  await generateText(options);

  const [seen] = guard.mock.lastCall;
  const shown = seen.effects?.map(({ access, path }) => `${access} ${path.slice(seen.session.cwd.length + 1)}`);
  expect([shown, seen.command]).toEqual([effects, command]);
});

it.each([
  ["needsApproval", { needsApproval: ({ amount }) => amount > 5 }, undefined],
  ["a table", {}, { refund: "user-approval" }],
  ["a table of functions", {}, { refund: ({ amount }) => (amount > 5 ? "user-approval" : undefined) }],
  ["a function", {}, () => ({ type: "user-approval" })],
])("keeps the caller's own approval by %s, and still guards the approved call", async (_, rest, toolApproval) => {
  const execute = vi.fn();
  const given = { tools: { refund: own(execute, rest) }, toolApproval };
  const first = await prepare([], [call("refund", { amount: 9 })], given);
  const { approvalId } = (await generateText(first.options)).content.at(-1);

  const approval = { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] };
  const resumed = { ...given, messages: [...first.options.history(), approval], saved: first.options.save() };
  const { options, model } = await prepare([{ name: "closed", guard: () => deny("Closed.") }], ["Sorry."], resumed);
  await generateText(options);
  expect(model.lastToolResult()).toBe("DENIED: Closed.");
  expect(execute).not.toHaveBeenCalled();
});

it("asks for approval after a call that only reads, and has the model repeat a call that follows a change", async () => {
  const refund = vi.fn();
  const layer = { name: "approvals", beforeTool: ({ name }) => (name === "refund" ? wait() : undefined) };
  const tools = { look: own(() => "Seen."), change: own(() => "Changed."), refund: own(refund) };
  const script = [
    [call("change"), call("refund")],
    [call("look"), call("refund")],
  ];
  const { options, model } = await prepare([layer], script, { tools, effects: { look: {} } });

  expect((await generateText(options)).stoppedBy).toBe("approval");
  expect(model.lastToolResult()).toMatch(/^DENIED.*again, by itself/);
  expect(refund).not.toHaveBeenCalled();
});

it("adds a note again for a caller that keeps only the SDK's own messages", async () => {
  const layers = [planMode({ start: true })];
  const first = await prepare(layers, ["Planning."]);
  const { responseMessages } = await generateText(first.options);
  const messages = [{ role: "user", content: "Go." }, ...responseMessages, { role: "user", content: "And now?" }];
  const { options, model } = await prepare(layers, ["Still planning."], { messages, saved: first.options.save() });
  await generateText(options);
  expect(sent(model.requests[0]).match(/<note from/g)).toHaveLength(1);
});

it("keeps a message's image, and gives layers its words", async () => {
  const beforeTurn = vi.fn();
  const image = { type: "file", mediaType: "image/png", data: new Uint8Array([1, 2, 3]) };
  const messages = [{ role: "user", content: [{ type: "text", text: "What is this?" }, image] }];
  const { options } = await prepare([{ name: "spy", beforeTurn }], [], { messages });
  expect([beforeTurn.mock.lastCall[0].input, options.messages]).toEqual(["What is this?", messages]);
});

it("denies a tool that the client would run, and warns once of it even with no listener", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const given = { tools: { in_browser: own(undefined) }, onEvent: undefined };
  await prepare([planMode({ start: true })], [], given);
  const { options, model } = await prepare([planMode({ start: true })], [call("in_browser"), "No."], given);
  await generateText(options);

  expect(model.lastToolResult()).toMatch(/^DENIED/);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/plan-mode layer.*in_browser/), "LayerWarning"]]);
});

it("calls the caller's callbacks, and offers the layers' tools beside its activeTools", async () => {
  const callbacks = { onStepStart: vi.fn(), onStepFinish: vi.fn(), onFinish: vi.fn() };
  const given = { ...callbacks, tools: { on: own(() => ""), off: own(() => "") }, activeTools: ["on"] };
  const { options, model } = await prepare([planMode()], ["Done."], given);
  await generateText(options);

  for (const callback of Object.values(callbacks)) expect(callback).toHaveBeenCalledOnce();
  expect(model.requests[0].tools.map((each) => each.function.name)).toEqual([
    "on",
    "enter_plan_mode",
    "exit_plan_mode",
  ]);
});

it.each([
  ["generateText", (options) => generateText(options).catch(() => {})],
  ["streamText", (options) => streamText(options).consumeStream()],
])("closes the layers when %s is aborted during a tool call", async (_, start) => {
  const [close, controller] = [vi.fn(), new AbortController()];
  const tools = { hang: own(() => new Promise(() => controller.abort())) };
  const { options } = await prepare([{ name: "spy", close }], [call("hang")], {
    tools,
    abortSignal: controller.signal,
  });
  await start(options);
  await vi.waitFor(() => expect(close).toHaveBeenCalledOnce());
});

it("does not let one call pass on the check of another that has the same id", async () => {
  const sold = [];
  const layer = { name: "stock", beforeTool: ({ args }) => (args.tea === "oolong" ? deny("None left.") : undefined) };
  const reply = ["oolong", "sencha"].map((tea) => ({ ...call("sell", { tea }), id: "call_0" }));
  const given = { tools: { sell: own(({ tea }) => sold.push(tea)) }, stopWhen: isStepCount(1) };
  await generateText((await prepare([layer], [reply], given)).options);
  expect(sold).toEqual(["sencha"]);
});

it("asks the layers again about an approved call that the client would run", async () => {
  const layers = [
    { name: "ask", beforeTool: wait },
    { name: "closed", beforeTool: () => deny("Closed.") },
  ];
  const tools = { in_browser: own(undefined) };
  const first = await prepare(layers, [call("in_browser")], { tools });
  const { approvalId } = (await generateText(first.options)).content.at(-1);

  const approval = { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] };
  const resumed = { tools, messages: [...first.options.history(), approval], saved: first.options.save() };
  const { options, model } = await prepare(layers, ["Sorry."], resumed);
  await generateText(options);
  expect(model.lastToolResult()).toBe("DENIED: Closed.");
});

it.each([
  ["replaces", () => "Be brief."],
  ["extends", (instructions) => `${instructions} Be brief.`],
])("sends the layers' prompt text once when prepareStep %s the instructions", async (_, change) => {
  const prepareStep = ({ instructions }) => ({ instructions: change(instructions) });
  const { options, model } = await prepare([{ name: "tea", prompt: () => "Offer sencha." }], ["Yes."], { prepareStep });
  await generateText(options);
  expect(
    sent(model.requests[0])
      .match(/Be brief|Offer sencha/g)
      .sort(),
  ).toEqual(["Be brief", "Offer sencha"]);
});
