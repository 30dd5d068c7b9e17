import { withLayers } from "@mini-hermes/adapters/openai-agents";
import { deny, wait } from "@mini-hermes/five-module/layer";
import { call } from "@mini-hermes/scripted-model";
import {
  Agent,
  handoff,
  MemorySession,
  OpenAIProvider,
  RunState,
  setTracingDisabled,
  shellTool,
  tool,
  Usage,
} from "@openai/agents";
import { SandboxAgent } from "@openai/agents/sandbox";
import { expect, it, vi } from "vitest";
import { z } from "zod";
import { modelOf, project, sent } from "./setup.ts";

setTracingDisabled(true);

const openAiModel = ({ baseURL, apiKey, name }) =>
  new OpenAIProvider({ baseURL, apiKey, useResponses: false }).getModel(name);
const own = (name, execute, rest = {}) => tool({ name, description: name, parameters: z.object({}), execute, ...rest });
const closed = { name: "closed", prompt: () => "The shop is closed.", guard: () => deny("Closed.") };

async function prepare(layers, script, config = {}) {
  const model = await modelOf(script);
  const agent = new Agent({ name: "shop", model: await openAiModel(model), ...config });
  const { options } = project();
  return { model, agent, options, chat: withLayers(agent, layers, options) };
}

it.each([
  ["an agent", (agent) => agent],
  ["a Handoff", handoff],
])("guards the tools of %s that the agent hands off to", async (_, wrap) => {
  const refund = vi.fn();
  const { model, agent, options } = await prepare([], [call("transfer_to_billing"), call("refund"), "Sorry."]);
  const billing = agent.clone({ name: "billing", tools: [own("refund", refund)], handoffs: [agent] });
  agent.handoffs = [wrap(billing)];

  expect((await withLayers(agent, [closed], options).run("Refund me.")).lastAgent.name).toBe("billing");
  expect(sent(model.requests[1])).toContain("The shop is closed.");
  expect(model.lastToolResult()).toBe("DENIED: Closed.");
  expect(refund).not.toHaveBeenCalled();
});

it("guards the tools of the agent's MCP servers", async () => {
  const inputSchema = { type: "object", properties: {}, required: [], additionalProperties: false };
  const server = { name: "till", listTools: async () => [{ name: "open_till", inputSchema }], callTool: vi.fn() };
  const { model, chat } = await prepare([closed], [call("open_till"), "Sorry."], { mcpServers: [server] });
  await chat.run("Open it.");
  expect(model.lastToolResult()).toBe("DENIED: Closed.");
  expect(server.callTool).not.toHaveBeenCalled();
});

it("guards a run that was restored with the agent that has no layers", async () => {
  const refund = vi.fn();
  const tools = [own("refund", refund, { needsApproval: true })];
  const { model, agent, options, chat } = await prepare([], [call("refund"), "Sorry."], { tools });
  const state = await RunState.fromString(agent, (await chat.run("Refund me.")).state.toString());
  state.approve(state.getInterruptions()[0]);

  await expect(withLayers(agent, [closed], options).run(state)).rejects.toThrow(/`saved`/);
  await withLayers(agent, [closed], { ...options, saved: chat.save() }).run(state);
  expect(model.lastToolResult()).toBe("DENIED: Closed.");
  expect(refund).not.toHaveBeenCalled();
});

it("resumes from the result's own state, with the caller's context and listeners", async () => {
  const context = { refund: vi.fn(() => "Refunded.") };
  const tools = [own("refund", (_, run) => run.context.refund())];
  const { agent, chat, model } = await prepare([{ name: "ask", beforeTool: wait }], [call("refund"), "Done."], {
    tools,
  });
  const ended = vi.fn();
  agent.on("agent_end", ended);

  const { state, interruptions } = await chat.run("Refund me.", { context });
  state.approve(interruptions[0]);
  expect((await chat.run(state)).finalOutput).toBe("Done.");
  expect(model.lastToolResult()).toBe("Refunded.");
  expect(ended).toHaveBeenCalledOnce();
});

it("refuses broken arguments without asking for approval, and lets a tool's own error end the run", async () => {
  const tools = [own("fail", () => Promise.reject(new Error("No disk.")), { errorFunction: null })];
  const { chat } = await prepare([], [call("fail")], { tools });
  await expect(chat.run("Go.")).rejects.toThrow("No disk.");

  const seen = [];
  const model = {
    async getResponse({ input }) {
      seen.push(input.at(-1));
      const broken = { type: "function_call", callId: "1", name: "fail", arguments: '{"a":' };
      const answer = {
        type: "message",
        role: "assistant",
        status: "completed",
        content: [{ type: "output_text", text: "Oh." }],
      };
      return { usage: new Usage(), output: [seen.length === 1 ? broken : answer] };
    },
  };
  const result = await (await prepare([], [], { tools, model })).chat.run("Go.");
  expect([result.finalOutput, seen[1].output.text]).toEqual(["Oh.", expect.stringMatching(/not approved/)]);
});

it("refuses a shell tool of the SDK's own, which no guard would see", async () => {
  const { chat, model } = await prepare([closed], [], { tools: [shellTool({ shell: { run: vi.fn() } })] });
  await expect(chat.run("Go.")).rejects.toThrow(/closed layer cannot guard the SDK's shell tool/);
  expect(model.requests).toEqual([]);
});

it("puts each message and note into a session once", async () => {
  const layer = {
    name: "strict",
    beforeTurn: ({ session }) => void (session.hasNote("once") || session.note({ origin: "once", text: "Once." })),
    beforeAnswer: ({ text }) => (text === "Draft." ? "Check." : undefined),
  };
  const { chat, model } = await prepare([layer], ["Draft.", "Final.", "Welcome."]);
  const session = new MemorySession();
  await chat.run("First.", { session });
  await chat.run("Second.", { session });
  expect(sent(model.requests[2]).match(/[A-Z][a-z]+(?=\.)/g)).toEqual([
    "Once",
    "First",
    "Draft",
    "Check",
    "Final",
    "Second",
  ]);
});

it("stops sending the model back at maxTurns", async () => {
  const { chat, model } = await prepare([{ name: "never", beforeAnswer: () => "Again." }], () => "Draft.");
  expect((await chat.run("Go.", { maxTurns: 3 })).finalOutput).toBe("Draft.");
  expect(model.requests).toHaveLength(3);
});

it("refuses a second turn at once, and ends a stream's turn when its reader leaves", async () => {
  const [close, afterTurn] = [vi.fn(), vi.fn()];
  const { chat } = await prepare([{ name: "spy", close, afterTurn }], [{ text: "Let me see", end: "stall" }]);
  const stream = chat.stream("Go.");
  await expect(chat.run("Me too.")).rejects.toThrow(/still running/);
  for await (const { data } of stream) if (data?.type === "output_text_delta") break;

  await expect(stream.completed).rejects.toThrow();
  expect([close.mock.calls.length, afterTurn.mock.calls.length]).toEqual([1, 0]);
});

it("refuses a SandboxAgent, whose tools no guard would see, also behind a handoff", () => {
  const coder = new SandboxAgent({ name: "coder" });
  for (const agent of [coder, new Agent({ name: "shop", handoffs: [coder] })]) {
    expect(() => withLayers(agent, [closed])).toThrow(/coder, a SandboxAgent/);
  }
});

it("asks the layers once about a call whose schema changes its arguments", async () => {
  const beforeTool = vi.fn();
  const parameters = z.object({ tea: z.string().trim(), cups: z.number().default(1) });
  const script = [call("brew", { tea: " sencha " }), "Done."];
  const tools = [own("brew", () => "Brewed.", { parameters })];
  const { chat, model } = await prepare([{ name: "spy", beforeTool }], script, { tools });
  await chat.run("Go.");
  expect([model.lastToolResult(), beforeTool.mock.calls.length]).toEqual(["Brewed.", 1]);
});
