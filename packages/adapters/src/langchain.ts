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
import type { AgentMiddleware, BaseMessage, HITLRequest, HITLResponse } from "langchain";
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
const stateSchema: StateSchema<{ layers: ReducedValue<LayerState | undefined> }> = new StateSchema({
  layers: new ReducedValue(z.custom<LayerState>().optional(), { reducer: (_, newer) => newer }),
});
const contextSchema = z.object({ userId: z.string().optional() });
type Middleware = AgentMiddleware<typeof stateSchema, typeof contextSchema, z.infer<typeof contextSchema>>;

export function layerMiddleware(layers: Layer[], options: MiddlewareOptions = {}): Middleware {
  const turns = openTurns(layers, options);

  return createMiddleware({
    name: "MiniHermesLayers",
    stateSchema,
    contextSchema,

    async beforeAgent(state, runtime) {
      await turns.close(state);
      const turn = await turns.open(state, runtime);
      const { messages } = state;
      const { mask } = turn.session;
      const found = messages.findLastIndex(HumanMessage.isInstance);
      const index = found < 0 ? messages.length : found;
      // The caller may keep its own copy of the user's earlier messages, so all of them are masked.
      for (const each of messages.filter(HumanMessage.isInstance)) each.content = maskStrings(each.content, mask);
      const added = await turn.beforeTurn(messages[index]?.text ?? "", { signal: runtime.signal });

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
      const nameOf = (each: object): string => String(Object(each).name ?? Object(each).type);
      const own = request.tools.filter((each) => !turn.isLayerTool(nameOf(each)));
      if (!turn.model) turn.reportLimits(own.map((each) => ({ name: nameOf(each), runsHere: "invoke" in each })));
      turn.model = request.model;

      // `wrapToolCall` runs these, so they need no body.
      const added = turn.tools.map(({ name, description, jsonSchema: schema }) =>
        tool(() => "", { name, description, schema }),
      );
      const gap = request.systemMessage.text && turn.prompt ? "\n\n" : "";
      const systemMessage = request.systemMessage.concat(gap + turn.prompt);
      try {
        return await handler({ ...request, systemMessage, tools: [...own, ...added] });
      } catch (error) {
        await turn.close();
        throw error;
      }
    },

    async wrapToolCall(request, handler) {
      const { toolCall, state, runtime } = request;
      const { id = "", name, args } = toolCall;
      const turn = await turns.get(state, runtime);
      const call = { id, name, args, signal: runtime.signal, approved: state.layers?.approved?.includes(id) };

      let returned: ToolMessage | Command | undefined;
      const result = await turn.runCall(call, async () => {
        returned = await handler(request);
        return resultIn(returned, id)?.content;
      });
      // The tool has called LangGraph's `interrupt` itself.
      if (isGraphBubbleUp(result.error)) throw result.error;
      // The call gets no result for now. `beforeModel` finds it, and asks for approval.
      if (result.outcome === "waiting") return new Command({ update: { layers: turn.state() } });

      const status = result.outcome === "ok" ? "success" : "error";
      const own = result.outcome === "ok" ? returned : undefined;
      const message = resultIn(own ?? new ToolMessage({ tool_call_id: id, name, status, content: result.text }), id);
      if (own && message) message.content = addText(result.output as ToolMessage["content"], result.added);
      if (isCommand(own)) return new Command({ ...own, update: { ...updateOf(own), layers: turn.state() } });
      return new Command({ update: { messages: [message], layers: turn.state() } });
    },

    afterAgent: {
      canJumpTo: ["model"],
      async hook(state, runtime) {
        // An earlier middleware may have ended the run before our `beforeAgent` began a turn.
        if (!state.layers?.saved.turn) return undefined;
        const turn = await turns.get(state, runtime);
        const last = state.messages.at(-1);
        const objection = AIMessage.isInstance(last) ? await turn.beforeAnswer(last.text) : undefined;
        if (objection) return { layers: turn.state(), messages: [new HumanMessage(objection)], jumpTo: "model" };
        await turn.afterTurn(last?.text ?? "");
        await turn.close();
        return { layers: turn.state() };
      },
    },
  });
}

/** The calls of the last reply that have no result. There are none once the conversation has gone on. */
function unansweredCalls(messages: BaseMessage[]): ToolCall[] {
  const index = messages.findLastIndex((message) => !ToolMessage.isInstance(message));
  const reply = messages[index];
  const results = messages.slice(index + 1).filter(ToolMessage.isInstance);
  const isAnswered = ({ id }: ToolCall): boolean => results.some((result) => result.tool_call_id === id);
  return AIMessage.isInstance(reply) ? (reply.tool_calls ?? []).filter((call) => !isAnswered(call)) : [];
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

/** `model` is the agent's model. A middleware first sees it in `wrapModelCall`. */
type OpenTurn = Bridge & { model?: LanguageModelLike; state(): LayerState };
type GraphState = { messages: BaseMessage[]; layers?: LayerState };
type Runtime = { context?: { userId?: string } };

/** LangChain does not tell a middleware that a run has failed or was abandoned, so we close a turn that stays idle. */
const MAX_IDLE_MS = 60 * 60 * 1000;

/** Each hook of a turn is called separately. This keeps the turn's layers open from one hook to the next. */
function openTurns(layers: Layer[], options: MiddlewareOptions) {
  const byWriter = new Map<string, Promise<OpenTurn>>();
  const find = ({ layers }: GraphState) => layers && byWriter.get(layers.writer);

  /** The turn can be found by its own name, and by the name in the state from which it was opened. */
  function open(state: GraphState, { context }: Runtime, alias?: string): Promise<OpenTurn> {
    const writer = randomUUID();
    const names = [writer, alias ?? writer];
    const forget = () => names.map((name) => byWriter.delete(name));
    const ask: LayerOptions["ask"] = async (prompt, { signal } = {}) => {
      const { model } = await opening;
      if (!model) throw new Error("LangChain shows its model only after the turn's first model call. Pass `ask`.");
      // Without the tag, the reply would appear in the user's stream of messages.
      const reply = await model.invoke(prompt, { signal, tags: ["nostream"] });
      return typeof reply === "string" ? reply : reply.text;
    };
    const user = context && "userId" in context ? { userId: context.userId } : {};
    const host = { ask, ...options, ...user, saved: state.layers?.saved };
    const history = state.messages.map(({ text }) => text);
    const opening: Promise<OpenTurn> = openBridge(layers, host, history).then((bridge) => {
      const idle = setTimeout(close, MAX_IDLE_MS).unref();
      function close(): Promise<void> {
        clearTimeout(idle);
        forget();
        return bridge.close();
      }
      return { ...bridge, close, state: () => idle.refresh() && { saved: bridge.save(), writer } };
    });
    opening.catch(forget);
    for (const name of names) byWriter.set(name, opening);
    return opening;
  }

  return {
    open,
    /** After a resume, the first of the parallel tool calls opens the layers, and the others find them. */
    get: (state: GraphState, runtime: Runtime) => find(state) ?? open(state, runtime, state.layers?.writer),
    close: async (state: GraphState) => (await find(state))?.close(),
  };
}
