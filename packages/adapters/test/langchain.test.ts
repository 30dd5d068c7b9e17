import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { layerMiddleware } from "@mini-hermes/adapters/langchain";
import { wait } from "@mini-hermes/five-module/layer";
import { planMode } from "@mini-hermes/plan-mode";
import { call } from "@mini-hermes/scripted-model";
import { createAgent, createMiddleware, ToolMessage, tool } from "langchain";
import { expect, it, vi } from "vitest";
import { z } from "zod";
import { modelOf, project, sent, viaJson } from "./setup.ts";

const own = (name, run) => tool(run, { name, description: name, schema: z.object({}) });
const langChainModel = ({ baseURL, apiKey, name }) =>
  new ChatOpenAI({ model: name, apiKey, configuration: { baseURL } });
const say = (content) => ({ messages: [{ role: "user", content }] });
const thread = (thread_id = "1") => ({ configurable: { thread_id } });
const ask = { name: "ask", beforeTool: wait };

async function prepare(layers, script, config = {}) {
  const model = await modelOf(script);
  const middleware = [layerMiddleware(layers, project().options)];
  const agent = createAgent({ model: langChainModel(model), middleware, checkpointer: new MemorySaver(), ...config });
  return { model, agent };
}

it("keeps the threads of one agent apart, and opens the layers once for each turn", async () => {
  const log = [];
  const spy = { name: "spy", open: () => void log.push("open"), close: () => void log.push("close") };
  function script({ messages }) {
    const { role, content } = messages.at(-1);
    if (role === "tool") return content;
    return content === "Plan." ? [call("enter_plan_mode"), call("sell")] : call("sell");
  }
  const { agent } = await prepare([spy, planMode()], script, { tools: [own("sell", () => "Sold.")] });
  const results = await Promise.all([agent.invoke(say("Plan."), thread("1")), agent.invoke(say("Sell."), thread("2"))]);

  expect(results.map(({ messages }) => messages.at(-1).text)).toEqual([expect.stringMatching(/^DENIED/), "Sold."]);
  expect(log.sort()).toEqual(["close", "close", "open", "open"]);
});

it("works with no checkpointer, if the caller passes the state back", async () => {
  const script = [call("enter_plan_mode"), "Planning.", call("sell"), "No."];
  const config = { tools: [own("sell", () => "Sold.")], checkpointer: undefined };
  const { agent, model } = await prepare([planMode()], script, config);
  const { messages, layers } = await agent.invoke(say("Plan."));
  await agent.invoke({ messages: [...messages, ...say("Sell.").messages], layers: viaJson(layers) });
  expect(model.lastToolResult()).toMatch(/^DENIED/);
});

it("refuses a waiting call when the user sends a new message", async () => {
  const sell = vi.fn();
  const { agent, model } = await prepare([ask], [call("sell"), "As you wish."], { tools: [own("sell", sell)] });
  await agent.invoke(say("Sell."), thread());
  await agent.invoke(say("Never mind."), thread());
  expect(model.lastToolResult()).toMatch(/^DENIED.*new message/);
  expect(sell).not.toHaveBeenCalled();
});

it("asks again after an answer that is not a decision, and runs the call once", async () => {
  const sell = vi.fn(() => "Sold.");
  const { agent } = await prepare([ask], [call("sell"), "Done."], { tools: [own("sell", sell)] });
  const resume = (answer) => agent.invoke(new Command({ resume: answer }), thread());
  await agent.invoke(say("Sell."), thread());

  expect((await resume("yes")).__interrupt__[0].value.actionRequests).toEqual([{ name: "sell", args: {} }]);
  expect(sell).not.toHaveBeenCalled();
  await resume({ decisions: [{ type: "approve" }] });
  await resume({ decisions: [{ type: "approve" }] });
  expect(sell).toHaveBeenCalledOnce();
});

it("keeps a tool's own interrupt and its update of the state", async () => {
  const choose = own("choose", (_, { toolCall }) => {
    const tea = interrupt("Which tea?");
    return new Command({ update: { tea, messages: [new ToolMessage({ tool_call_id: toolCall.id, content: tea })] } });
  });
  const config = { tools: [choose], stateSchema: z.object({ tea: z.string().optional() }) };
  const { agent, model } = await prepare(
    [{ name: "remark", afterTool: () => "Remark." }],
    [call("choose"), "Done."],
    config,
  );

  expect((await agent.invoke(say("Choose."), thread())).__interrupt__[0].value).toBe("Which tea?");
  expect((await agent.invoke(new Command({ resume: "sencha" }), thread())).tea).toBe("sencha");
  expect(model.lastToolResult()).toBe("sencha\n\nRemark.");
});

it("sends no system message if there is no text for one, and gives a typed answer", async () => {
  const afterTurn = vi.fn();
  const answer = ({ tools }) => call(tools.at(-1).function.name, { price: 12 });
  const { agent, model } = await prepare([{ name: "spy", afterTurn }], [answer], {
    responseFormat: z.object({ price: z.number() }),
  });
  expect((await agent.invoke(say("Price?"), thread())).structuredResponse).toEqual({ price: 12 });
  expect(sent(model.requests[0])).toBe('[{"role":"user","content":"Price?"}]');
  expect(afterTurn).toHaveBeenCalledOnce();
});

it("refuses a userId that is there and empty, as after a request with no login", async () => {
  const { agent, model } = await prepare([], []);
  await expect(agent.invoke(say("Hi."), { ...thread(), context: { userId: undefined } })).rejects.toThrow(/userId/);
  expect(model.requests).toEqual([]);
});

it("does nothing in a run that an earlier middleware has ended", async () => {
  const open = vi.fn();
  const stop = createMiddleware({ name: "stop", beforeAgent: { canJumpTo: ["end"], hook: () => ({ jumpTo: "end" }) } });
  const { agent } = await prepare([], [], { middleware: [stop, layerMiddleware([{ name: "spy", open }])] });
  await agent.invoke(say("Hi."), thread());
  expect(open).not.toHaveBeenCalled();
});

it("masks a key in the earlier messages that the caller has kept", async () => {
  const key = "made-up-key-1234";
  const middleware = [layerMiddleware([], { ...project().options, secrets: [key] })];
  const { agent, model } = await prepare([], ["Yes."], { middleware });
  const earlier = [...say(`Is ${key} mine?`).messages, { role: "assistant", content: "Yes." }];
  await agent.invoke({ messages: [...earlier, ...say("Sure?").messages] }, thread());
  expect(sent(model.requests[0])).toMatch(/Is \[masked key \w+\] mine/);
});
