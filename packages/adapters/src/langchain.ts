/**
 * Layers in LangChain. One middleware serves every thread, and keeps the layers' state in the agent's state, as `layers`.
 *
 *     const agent = createAgent({ model, tools, checkpointer, middleware: [layerMiddleware(layers)] });
 *     await agent.invoke({ messages }, { configurable: { thread_id }, context: { userId } });
 */
import { randomUUID } from "node:crypto";
import type { LanguageModelLike } from "@langchain/core/language_models/base";
import { RemoveMessage, type ToolCall } from "@langchain/core/messages";
import {
  Command,
  interrupt,
  isCommand,
  isGraphBubbleUp,
  REMOVE_ALL_MESSAGES,
  ReducedValue,
  StateSchema,
} from "@langchain/langgraph";
import { type Layer, maskStrings, type Saved } from "@mini-hermes/five-module/layer";
import type { BaseMessage, HITLRequest, HITLResponse } from "langchain";
import { AIMessage, createMiddleware, HumanMessage, ToolMessage, tool } from "langchain";
import { z } from "zod";
import { type Bridge, type LayerOptions, openBridge } from "./shared/bridge.ts";

export type MiddlewareOptions = Omit<LayerOptions, "saved" | "id">;

export interface LayerState {
  saved: Saved;
  /** Names the open layers that wrote this state. Another process finds none of that name, and opens its own. */
  writer: string;
  /** The ids of the waiting calls that a person has just approved. */
  approved?: string[];
}

// The calls of one reply run as parallel tasks, and each of them writes the state.
const stateSchema = new StateSchema({
  layers: new ReducedValue(z.custom<LayerState>().optional(), { reducer: (_, newer) => newer }),
});
const contextSchema = z.object({ userId: z.string().optional() });

export function layerMiddleware(layers: Layer[], options: MiddlewareOptions = {}) {
  const turns = openTurns(layers, options);

  return createMiddleware({
    name: "MiniHermesLayers",
    stateSchema,
    contextSchema,

    async beforeAgent(state, runtime) {
      const turn = await turns.begin(state, runtime);
      const { messages } = state;
      const found = messages.findLastIndex(HumanMessage.isInstance);
      const index = found < 0 ? messages.length : found;
      const input = messages[index];
      if (input) input.content = maskStrings(input.content, turn.bridge.session.mask);
      const added = await turn.bridge.beforeTurn(input?.text ?? "", { signal: runtime.signal });

      const earlier = messages.slice(0, index);
      const refusals = unansweredCalls(earlier).map((call) => refusal(call, "The user sent a new message instead."));
      const notes = added.slice(0, -1).map(({ content }) => new HumanMessage(content));
      // The notes go before the user's message, and LangGraph can only insert a message by replacing them all.
      const all = [...earlier, ...refusals, ...notes, ...messages.slice(index)];
      return { layers: turn.state(), messages: [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...all] };
    },

    // LangGraph runs an interrupted hook again from its start. So we ask for approval here, where nothing comes before
    // the question, and not in `wrapToolCall`, where the layers would be asked about the call twice.
    beforeModel: {
      canJumpTo: ["tools"],
      async hook(state) {
        const waiting = unansweredCalls(state.messages);
        if (waiting.length === 0 || !state.layers) return undefined;
        await turns.close(state);
        const decisions = askForApproval(waiting);
        const approved = waiting.filter((_, index) => decisions[index]?.type === "approve").map(({ id = "" }) => id);
        const messages = waiting.flatMap((call, index) => {
          const decision = decisions[index];
          return decision?.type === "reject" ? refusal(call, decision.message ?? "The user refused this call.") : [];
        });
        return { messages, layers: { ...state.layers, approved }, jumpTo: approved.length > 0 ? "tools" : undefined };
      },
    },

    async wrapModelCall(request, handler) {
      const turn = await turns.get(request.state, request.runtime);
      const { bridge } = turn;
      const nameOf = (each: object): string => String(Object(each).name ?? Object(each).type);
      const own = request.tools.filter((each) => !bridge.isLayerTool(nameOf(each)));
      if (!turn.model) bridge.reportLimits(own.map((each) => ({ name: nameOf(each), runsHere: "invoke" in each })));
      turn.model = request.model;

      // `wrapToolCall` runs these, so they need no body.
      const added = bridge.tools.map(({ name, description, jsonSchema: schema }) =>
        tool(() => "", { name, description, schema }),
      );
      const gap = request.systemMessage.text && bridge.prompt ? "\n\n" : "";
      const systemMessage = request.systemMessage.concat(gap + bridge.prompt);
      try {
        return await handler({ ...request, systemMessage, tools: [...own, ...added] });
      } catch (error) {
        await turns.close(request.state);
        throw error;
      }
    },

    async wrapToolCall(request, handler) {
      const { toolCall, state, runtime } = request;
      const { id = "", name, args } = toolCall;
      const turn = await turns.get(state, runtime);
      const call = { id, name, args, signal: runtime.signal, approved: state.layers?.approved?.includes(id) };

      let returned: ToolMessage | Command | undefined;
      const result = await turn.bridge.runCall(call, async () => {
        returned = await handler(request);
        return resultIn(returned, id)?.content;
      });
      // The tool has called LangGraph's `interrupt` itself.
      if (isGraphBubbleUp(result.error)) throw result.error;
      // The call gets no result for now. `beforeModel` finds it, and asks for approval.
      if (result.outcome === "waiting") return new Command({ update: { layers: turn.state() } });

      const status = result.outcome === "ok" ? "success" : "error";
      const own = result.outcome === "ok" ? returned : undefined;
      const message = own
        ? resultIn(own, id)
        : new ToolMessage({ tool_call_id: id, name, status, content: result.text });
      if (own && message) message.content = addText(result.output as ToolMessage["content"], result.added);
      if (isCommand(own)) return new Command({ ...own, update: { ...updateOf(own), layers: turn.state() } });
      return new Command({ update: { messages: [message], layers: turn.state() } });
    },

    afterAgent: {
      canJumpTo: ["model"],
      async hook(state, runtime) {
        const turn = await turns.get(state, runtime);
        const last = state.messages.at(-1);
        const objection = AIMessage.isInstance(last) ? await turn.bridge.beforeAnswer(last.text) : undefined;
        if (objection) return { layers: turn.state(), messages: [new HumanMessage(objection)], jumpTo: "model" };
        await turn.bridge.afterTurn(last?.text ?? "");
        await turns.close(state);
        return { layers: turn.state() };
      },
    },
  });
}

/** The calls of the last reply that have no result. There are none once the conversation has gone on. */
function unansweredCalls(messages: BaseMessage[]): ToolCall[] {
  const index = messages.findLastIndex((message) => !ToolMessage.isInstance(message));
  const reply = messages[index];
  const answered = messages
    .slice(index + 1)
    .filter(ToolMessage.isInstance)
    .map((result) => result.tool_call_id);
  return AIMessage.isInstance(reply) ? (reply.tool_calls ?? []).filter(({ id = "" }) => !answered.includes(id)) : [];
}

/** The question and its answer have the form that LangChain's own `humanInTheLoopMiddleware` uses. */
function askForApproval(calls: ToolCall[]): HITLResponse["decisions"] {
  const request: HITLRequest = {
    actionRequests: calls.map(({ name, args }) => ({ name, args })),
    reviewConfigs: calls.map(({ name }) => ({ actionName: name, allowedDecisions: ["approve", "reject"] })),
  };
  // LangGraph keeps every answer, so after an error the same wrong answer would come back. We ask again instead.
  while (true) {
    const { decisions = [] }: Partial<HITLResponse> = Object(interrupt(request));
    const isValid = decisions.every(({ type }) => type === "approve" || type === "reject");
    if (isValid && decisions.length === calls.length) return decisions;
  }
}

function refusal({ id = "", name }: ToolCall, reason: string): ToolMessage {
  return new ToolMessage({ tool_call_id: id, name, status: "error", content: `DENIED: ${reason}` });
}

/** A tool returns its result, or a command that updates the agent's state and has the result among its messages. */
function resultIn(returned: ToolMessage | Command, id: string): ToolMessage | undefined {
  const messages = isCommand(returned) ? [updateOf(returned).messages].flat() : [returned];
  return messages.filter(ToolMessage.isInstance).find((message) => message.tool_call_id === id);
}

function updateOf({ update = {} }: Command): Record<string, unknown> {
  return Array.isArray(update) ? Object.fromEntries(update) : update;
}

function addText(content: ToolMessage["content"], text?: string): ToolMessage["content"] {
  if (!text) return content;
  return typeof content === "string" ? `${content}\n\n${text}` : [...content, { type: "text", text }];
}

interface OpenTurn {
  bridge: Bridge;
  /** The agent's model. A middleware first sees it in `wrapModelCall`. */
  model?: LanguageModelLike;
  state(): LayerState;
  close(): Promise<void>;
}
type GraphState = { messages: BaseMessage[]; layers?: LayerState };
type Runtime = { context?: { userId?: string } };

/** LangChain does not tell a middleware that a run has failed or was abandoned, so we close a turn that stays idle. */
const MAX_IDLE_MS = 60 * 60 * 1000;

/** Each hook of a turn is called separately. This keeps the turn's layers open from one hook to the next. */
function openTurns(layers: Layer[], options: MiddlewareOptions) {
  const byWriter = new Map<string, Promise<OpenTurn>>();
  const keyOf = (state: GraphState): string => state.layers?.writer ?? "";

  function open(state: GraphState, { context }: Runtime, aliases: string[]): Promise<OpenTurn> {
    const writer = randomUUID();
    const forget = () => [writer, ...aliases].map((key) => byWriter.delete(key));
    const ask: LayerOptions["ask"] = async (prompt, { signal } = {}) => {
      const { model } = await opening;
      if (!model) throw new Error("LangChain shows its model only after the turn's first model call. Pass `ask`.");
      // Without the tag, the reply would appear in the user's stream of messages.
      const reply = await model.invoke(prompt, { signal, tags: ["nostream"] });
      return typeof reply === "string" ? reply : reply.text;
    };
    const user = context && "userId" in context ? { userId: context.userId } : {};
    const host = { ask, ...options, ...user, saved: state.layers?.saved };
    const opening: Promise<OpenTurn> = openBridge(
      layers,
      host,
      state.messages.map(({ text }) => text),
    ).then((bridge) => {
      const idle = setTimeout(close, MAX_IDLE_MS).unref();
      function close(): Promise<void> {
        clearTimeout(idle);
        forget();
        return bridge.close();
      }
      return { bridge, close, state: () => idle.refresh() && { saved: bridge.save(), writer } };
    });
    opening.catch(forget);
    for (const key of [writer, ...aliases]) byWriter.set(key, opening);
    return opening;
  }

  const close = async (state: GraphState) => (await byWriter.get(keyOf(state)))?.close();
  return {
    begin: (state: GraphState, runtime: Runtime) => close(state).then(() => open(state, runtime, [])),
    /** After a resume, the first of the parallel tool calls opens the layers, and the others find them by the old name. */
    get: (state: GraphState, runtime: Runtime) => byWriter.get(keyOf(state)) ?? open(state, runtime, [keyOf(state)]),
    close,
  };
}
