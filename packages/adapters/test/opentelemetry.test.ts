import { tracing } from "@mini-hermes/adapters/opentelemetry";
import { delegation } from "@mini-hermes/delegation";
import { createAgent, tool } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";

const KEY = "sk-test-0123456789abcdefghijklmnop";

const echo = tool({
  name: "echo",
  description: "Repeats the text, or fails if it starts with 'fail'.",
  parameters: z.object({ text: z.string() }),
  effects: () => [],
  needsApproval: ({ text }) => text === "ask first",
  run({ text }) {
    if (text.startsWith("fail")) throw new Error(text);
    return text;
  },
});

async function traced(script, { recordContent, ...options } = {}) {
  const exporter = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const { baseURL, close } = await scriptedModel(script);
  const agent = createAgent({
    model: { baseURL, name: "scripted", apiKey: KEY },
    tools: [echo],
    onEvent: tracing({ tracer: provider.getTracer("test"), recordContent }),
    ...options,
  });
  onTestFinished(() => agent.close().then(close));
  return { agent, spans: () => exporter.getFinishedSpans() };
}

/** Each span as the names from the root down to it. */
function paths(spans) {
  const byId = new Map(spans.map((span) => [span.spanContext().spanId, span]));
  const path = ({ name, parentSpanContext: parent }) => (parent ? `${path(byId.get(parent.spanId))} > ${name}` : name);
  return spans.map(path);
}

const recorded = (spans) => JSON.stringify(spans.map(({ name, attributes, status }) => [name, attributes, status]));

it("makes a span for the turn, each model call and each tool, with their tokens and no content", async () => {
  const { agent, spans } = await traced([
    { calls: [{ ...call("echo", { text: "private" }), id: "a" }], usage: { input: 10, output: 2, cached: 0 } },
    { text: "private", usage: { input: 20, output: 3, cached: 8 } },
  ]);
  await agent.run("private");

  expect(paths(spans())).toEqual([
    "invoke_agent > chat scripted",
    "invoke_agent > execute_tool echo",
    "invoke_agent > chat scripted",
    "invoke_agent",
  ]);
  const [, toolCall, chat, turn] = spans();
  expect([chat.kind, toolCall.kind]).toEqual([SpanKind.CLIENT, SpanKind.INTERNAL]);
  expect(chat.attributes).toEqual({
    "gen_ai.operation.name": "chat",
    "gen_ai.conversation.id": (await agent.inspect()).session.id,
    "gen_ai.provider.name": agent.model().provider,
    "gen_ai.request.model": "scripted",
    "gen_ai.usage.input_tokens": 20,
    "gen_ai.usage.output_tokens": 3,
    "gen_ai.usage.cache_read.input_tokens": 8,
  });
  expect(toolCall.attributes).toMatchObject({ "gen_ai.tool.name": "echo", "gen_ai.tool.call.id": "a" });
  expect(turn.attributes).toMatchObject({ "gen_ai.usage.input_tokens": 30, "mini_hermes.stop_reason": "done" });
  expect(recorded(spans())).not.toContain("private");
});

it("puts a child agent's spans under the tool that started it", async () => {
  const script = [call("delegate", { tasks: ["Say hi."] }), call("echo", { text: "hi" }), "It said hi.", "Done."];
  const { agent, spans } = await traced(script, { layers: [delegation()] });
  await agent.run("Delegate.");

  expect(paths(spans())).toContain("invoke_agent > execute_tool delegate > invoke_agent > execute_tool echo");
  expect(new Set(spans().map((span) => span.spanContext().traceId)).size).toBe(1);
});

it("marks a failed tool, a failed model call and their turn, without the errors' text", async () => {
  const refusal = { status: 401, body: { error: { message: "private" } } };
  const { agent, spans } = await traced([call("echo", { text: "fail: private" }), refusal]);
  await expect(agent.run("Go.")).rejects.toThrow();

  const failed = spans().filter(({ status }) => status.code === SpanStatusCode.ERROR);
  expect(failed.map(({ name, attributes }) => [name, attributes["error.type"]])).toEqual([
    ["execute_tool echo", "error"],
    ["chat scripted", "auth"],
    ["invoke_agent", "auth"],
  ]);
  expect(recorded(spans())).not.toContain("private");
});

it("ends the turn's span when a call waits, and starts another when it is resumed", async () => {
  const { agent, spans } = await traced([call("echo", { text: "ask first" }), "Done."]);
  const { waiting } = await agent.run("Go.");
  await agent.resume(waiting[0].id, { approve: true });

  const turns = spans().filter(({ name }) => name === "invoke_agent");
  expect(turns.map(({ attributes }) => attributes["mini_hermes.stop_reason"])).toEqual(["waiting", "done"]);
});

it("records content when asked to, but never the key", async () => {
  const script = [
    [call("echo", { text: `argument ${KEY}` }), call("echo", { text: `fail ${KEY}` })],
    `answer ${KEY}`,
    { status: 401, body: { error: { message: `refusal ${KEY}` } } },
  ];
  const { agent, spans } = await traced(script, { recordContent: true });
  await agent.run(`question ${KEY}`);
  await expect(agent.run("Again.")).rejects.toThrow();

  for (const word of ["question", "argument", "fail", "answer", "refusal"]) expect(recorded(spans())).toContain(word);
  expect(recorded(spans())).not.toContain(KEY);
});
