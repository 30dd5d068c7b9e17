/**
 * Each host as an application would use it, behind one interface. A host is a function that serves one request.
 * It builds its agent anew each time, and gets back only the JSON that it returned as `stored` the time before.
 *
 * A request has `input`, or `decisions`: true or false for each call that waits. `own` are the application's tools,
 * which each host defines in its own format.
 */
import { join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { Command, MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { withLayers as withAiSdk } from "@mini-hermes/adapters/ai-sdk";
import { layerMiddleware } from "@mini-hermes/adapters/langchain";
import { withLayers as withOpenAi } from "@mini-hermes/adapters/openai-agents";
import { createAgent, mountLayers, sessionStore, tool } from "@mini-hermes/five-module";
import * as openai from "@openai/agents";
import * as ai from "ai";
import * as langchain from "langchain";

openai.setTracingDisabled(true);

export const INSTRUCTIONS = "You run a tea shop.";
const aiSdkModel = ({ baseURL, apiKey, name }) => createOpenAICompatible({ name: "test", baseURL, apiKey })(name);
const openAiModel = ({ baseURL, apiKey, name }) =>
  new openai.OpenAIProvider({ baseURL, apiKey, useResponses: false }).getModel(name);
const langChainModel = ({ baseURL, apiKey, name }) =>
  new ChatOpenAI({ model: name, apiKey, maxRetries: 0, configuration: { baseURL } });

const effectsOf = (own) => Object.fromEntries(own.map(({ name, effects }) => [name, effects]));

async function ourAgent({ model, layers, own, options, input, decisions, stored }) {
  const sessions = sessionStore(join(options.home, "sessions"));
  const { spawn: _, ...rest } = options;
  const agent = createAgent({
    ...rest,
    ...stored,
    model,
    layers,
    sessions,
    instructions: INSTRUCTIONS,
    tools: own.map(tool),
  });
  try {
    let result = decisions ? { waiting: (await agent.inspect()).waiting } : await agent.run(input);
    for (const approve of decisions ?? []) result = await agent.resume(result.waiting[0].id, { approve });
    return {
      text: result.text,
      waiting: result.waiting?.map(({ name }) => name),
      stored: { sessionId: (await agent.inspect()).session.id },
    };
  } finally {
    await agent.close();
  }
}

async function bareMount({ model, layers, own, options, input, stored }) {
  async function complete(messages, tools) {
    const body = JSON.stringify({ model: model.name, messages, tools: tools?.length ? tools : undefined });
    const reply = await (await fetch(`${model.baseURL}/chat/completions`, { method: "POST", body })).json();
    if (reply.error) throw new Error(reply.error.message);
    return reply.choices[0].message;
  }
  const ask = async (content) => (await complete([{ role: "user", content }])).content;
  const mounted = await mountLayers(layers, { ...options, ask, tools: own.map(tool), saved: stored?.saved });
  try {
    const history = [...(stored?.history ?? []), ...(await mounted.beforeTurn(input))];
    const system = { role: "system", content: `${INSTRUCTIONS}\n\n${mounted.prompt}` };
    while (true) {
      const reply = await complete([system, ...history], mounted.definitions);
      history.push(reply);
      for (const { id, function: call } of reply.tool_calls ?? []) {
        history.push({ role: "tool", tool_call_id: id, content: await mounted.call(call.name, call.arguments) });
      }
      if (reply.tool_calls?.length) continue;
      const objection = await mounted.beforeAnswer(reply.content);
      if (objection) history.push({ role: "user", content: objection });
      if (objection) continue;
      await mounted.afterTurn(reply.content);
      return { text: reply.content, stored: { history, saved: mounted.save() } };
    }
  } finally {
    await mounted.close();
  }
}

const aiSdk =
  (streaming) =>
  async ({ model, layers, own, options, input, decisions, stored }) => {
    const tools = Object.fromEntries(
      own.map(({ name, description, parameters, run }) => [
        name,
        ai.tool({ description, inputSchema: parameters, execute: (args) => run(args) }),
      ]),
    );
    const responses = decisions?.map((approved, index) => ({
      type: "tool-approval-response",
      approvalId: stored.approvals[index],
      approved,
    }));
    const next = decisions ? { role: "tool", content: responses } : { role: "user", content: input };
    const call = await withAiSdk(layers, {
      ...options,
      model: aiSdkModel(model),
      instructions: INSTRUCTIONS,
      maxRetries: 0,
      tools,
      effects: effectsOf(own),
      messages: [...(stored?.history ?? []), next],
      saved: stored?.saved,
      onError() {},
    });
    const result = streaming ? ai.streamText(call) : await ai.generateText(call);
    let streamed = "";
    for await (const part of streaming ? result.stream : []) {
      if (part.type === "error") throw part.error;
      if (part.type === "text-delta") streamed += part.text;
    }
    const requests = (await result.content).filter(({ type }) => type === "tool-approval-request");
    return {
      text: await result.text,
      streamed,
      waiting: requests.map(({ toolCall }) => toolCall.toolName),
      stored: { history: call.history(), saved: call.save(), approvals: requests.map(({ approvalId }) => approvalId) },
    };
  };

const openAiAgents =
  (streaming) =>
  async ({ model, layers, own, options, input, decisions, stored }) => {
    const tools = own.map(({ name, description, parameters, run }) =>
      openai.tool({ name, description, parameters, execute: (args) => run(args) }),
    );
    const agent = new openai.Agent({
      name: "shop",
      instructions: INSTRUCTIONS,
      model: await openAiModel(model),
      tools,
    });
    const chat = withOpenAi(agent, layers, { ...options, effects: effectsOf(own), saved: stored?.saved });

    const next = decisions ? await chat.restore(stored.state) : [...(stored?.history ?? []), openai.user(input)];
    for (const [index, item] of (decisions ? next.getInterruptions() : []).entries()) {
      next[decisions[index] ? "approve" : "reject"](item);
    }
    const stream = streaming ? chat.stream(next) : undefined;
    let streamed = "";
    for await (const { data } of stream ?? []) if (data?.type === "output_text_delta") streamed += data.delta;
    const result = await (stream?.completed ?? chat.run(next));
    const waiting = result.interruptions.map(({ name }) => name);
    return {
      text: waiting.length ? "" : result.finalOutput,
      streamed,
      waiting,
      stored: { history: result.history, state: result.state.toString(), saved: chat.save() },
    };
  };

/** It stands for the application's database. It keeps only what LangGraph has serialised. */
const checkpointer = new MemorySaver();

const langChain =
  (streaming) =>
  async ({ model, layers, own, options, input, decisions, stored }) => {
    const thread_id = stored?.thread_id ?? crypto.randomUUID();
    const tools = own.map(({ name, description, parameters, run }) =>
      langchain.tool((args) => run(args), { name, description, schema: parameters }),
    );
    const { userId, ...rest } = options;
    const middleware = [layerMiddleware(layers, { ...rest, effects: effectsOf(own) })];
    const agent = langchain.createAgent({
      model: langChainModel(model),
      systemPrompt: INSTRUCTIONS,
      tools,
      middleware,
      checkpointer,
    });

    const resume = { decisions: decisions?.map((approve) => ({ type: approve ? "approve" : "reject" })) };
    const next = decisions ? new Command({ resume }) : { messages: [{ role: "user", content: input }] };
    const config = { configurable: { thread_id }, context: userId ? { userId } : {} };
    let streamed = "";
    if (!streaming) await agent.invoke(next, config);
    for await (const [message] of streaming ? await agent.stream(next, { ...config, streamMode: "messages" }) : []) {
      if (message.type === "ai") streamed += message.text;
    }
    const { values, tasks } = await agent.graph.getState(config);
    const requests = tasks.flatMap(({ interrupts }) => interrupts).flatMap(({ value }) => value.actionRequests);
    return {
      text: values.messages.at(-1).text,
      streamed,
      waiting: requests.map(({ name }) => name),
      stored: { thread_id, saved: values.layers.saved },
    };
  };

async function reopenAgent(layers, options, stored) {
  const agent = createAgent({ ...options, ...stored, layers, sessions: sessionStore(join(options.home, "sessions")) });
  return { ...(await agent.inspect()), sessionDeleted: agent.deleteSession, close: agent.close };
}

const mountSaved = (layers, options, { saved }) => mountLayers(layers, { ...options, saved });

/** `column` is the host's column in the README's table. `reopen` gives a conversation's layers between two turns. */
export const HOSTS = [
  { column: "our agent", serve: ourAgent, reopen: reopenAgent },
  { column: "`mountLayers`", serve: bareMount, reopen: mountSaved },
  ...[false, true].flatMap((streaming) =>
    Object.entries({ "AI SDK": aiSdk, "OpenAI Agents": openAiAgents, LangChain: langChain }).map(([column, host]) => ({
      column,
      streaming,
      isAdapter: true,
      serve: host(streaming),
      reopen: mountSaved,
    })),
  ),
];
