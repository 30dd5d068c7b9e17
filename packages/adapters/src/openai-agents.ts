/**
 * Layers in the OpenAI Agents SDK. The SDK cannot send a model back to work after its answer, so the adapter calls `run`.
 *
 *     const chat = withLayers(agent, layers, { saved });
 *     const result = await chat.run(input);
 *     saved = chat.save();
 */
import { ConfigError, isObject, type Layer, type Saved, tryParse } from "@mini-hermes/five-module/layer";
import type { AgentInputItem, AgentOutputType, FunctionTool, NonStreamRunOptions, RunResult } from "@openai/agents";
import { Agent, Handoff, Runner, RunState, type RunStreamEvent, tool } from "@openai/agents";
import { asText, type Bridge, type LayerOptions, openBridge } from "./shared/bridge.ts";

export type { LayerOptions } from "./shared/bridge.ts";

type AnyAgent = Agent<unknown, AgentOutputType>;
type Input<C = unknown, O extends AgentOutputType = AgentOutputType> =
  string | AgentInputItem[] | RunState<C, Agent<C, O> | Agent<C, AgentOutputType>>;
type Options<C = unknown> = Omit<NonStreamRunOptions<C>, "stream">;
type Result<C = unknown, O extends AgentOutputType = AgentOutputType> = Omit<
  RunResult<C, Agent<C, AgentOutputType>>,
  "finalOutput"
> & { finalOutput?: ReturnType<Agent<C, O>["processFinalOutput"]> };

/** One conversation. `run` and `stream` take what the SDK's `run` takes after the agent. */
export interface Chat<C, O extends AgentOutputType> {
  run(input: Input<C, O>, options?: Options<C>): Promise<Result<C, O>>;
  /** The SDK's stream events. `completed` has the result, whether or not you read them. */
  stream(
    input: Input<C, O>,
    options?: Options<C>,
  ): ReadableStream<RunStreamEvent> & { completed: Promise<Result<C, O>> };
  /** Use this in place of `RunState.fromString`, which does not know the layers' tools. */
  restore(state: string): Promise<RunState<C, Agent<C, O>>>;
  /** The layers' state, as plain JSON. It is undefined before the first turn. */
  save(): Saved | undefined;
}

/** The SDK's own default for `maxTurns`, which counts model calls. */
const DEFAULT_MODEL_CALLS = 10;

type ChatOptions = LayerOptions & { runner?: Runner };

export function withLayers<C, O extends AgentOutputType>(
  agent: Agent<C, O>,
  layers: Layer[],
  options?: ChatOptions,
): Chat<C, O>;
export function withLayers(agent: AnyAgent, layers: Layer[], given: ChatOptions = {}): Chat<unknown, AgentOutputType> {
  const { runner = new Runner() } = given;
  const ask: LayerOptions["ask"] = async (prompt, { signal } = {}) =>
    (await runner.run(new Agent({ name: "layers", model: agent.model }), prompt, { signal })).finalOutput ?? "";

  let saved = given.saved;
  let isBusy = false;
  let bridge: Bridge | undefined;
  const layered = new Map<AnyAgent, AnyAgent>();
  const start = addLayers(agent, layered, () => {
    if (!bridge) throw new ConfigError("This agent has layers. Run it with chat.run, not with the SDK's run.");
    return bridge;
  });

  /** The layers are open only while the SDK needs them, so nothing is left running between two requests. */
  async function whileOpen<T>(history: unknown[] | undefined, work: (bridge: Bridge) => Promise<T>): Promise<T> {
    if (isBusy) throw new ConfigError("This chat is still running a turn. Call withLayers for each conversation.");
    isBusy = true;
    try {
      bridge = await openBridge(layers, { ask, ...given, saved }, history);
      checkTools(bridge, layers, [...layered.keys()]);
      return await work(bridge);
    } finally {
      saved = bridge?.save() ?? saved;
      await bridge?.close();
      [bridge, isBusy] = [undefined, false];
    }
  }

  function runTurn(input: Input, options: Options = {}, emit?: (event: RunStreamEvent) => void) {
    const keepsHistory = Boolean(options.session ?? options.conversationId ?? options.previousResponseId);
    const history = keepsHistory || input instanceof RunState ? undefined : [input];
    // With one call at a time, the layers are asked about each call after the earlier ones have had their effect.
    const settings = { ...options, toolExecution: { ...options.toolExecution, maxFunctionToolConcurrency: 1 } };
    if (settings.maxTurns === undefined) settings.maxTurns = DEFAULT_MODEL_CALLS;

    async function runStreaming(current: AnyAgent, next: Input): Promise<Result> {
      const result = await runner.run(current, next, { ...settings, stream: true });
      for await (const event of result) emit?.(event);
      await result.completed;
      settings.signal?.throwIfAborted();
      return result;
    }
    async function runOnce(current: AnyAgent, next: Input): Promise<Result> {
      const result = await (emit ? runStreaming(current, next) : runner.run(current, next, settings));
      // If the SDK cannot show us a call's arguments, it asks for approval. Nobody could approve that, so we refuse it.
      const broken = result.interruptions.filter((item) => !isObject(tryParse(item.arguments ?? "{}")));
      for (const item of broken) result.state.reject(item);
      return broken.length > 0 ? runOnce(current, result.state) : result;
    }

    return whileOpen(history, async (bridge) => {
      const items = typeof input === "string" ? [{ role: "user" as const, content: input }] : input;
      const first = items instanceof RunState ? resume(bridge, items) : bridge.beginTurn(items, options.signal);
      let result = await runOnce(start, await first);
      // A turn that waits for an approval stays open in the saved state.
      while (result.interruptions.length === 0) {
        const answer = asText(result.finalOutput);
        if (settings.maxTurns) settings.maxTurns -= result.rawResponses.length;
        const objection = settings.maxTurns === 0 ? undefined : await bridge.beforeAnswer(answer);
        if (!objection) return bridge.afterTurn(answer).then(() => result);

        if (settings.previousResponseId) settings.previousResponseId = result.lastResponseId;
        settings.context = result.runContext;
        const earlier = keepsHistory ? [] : result.history;
        result = await runOnce(result.lastAgent ?? start, [...earlier, { role: "user", content: objection }]);
      }
      return result;
    });
  }

  /** A state names the agent objects that go on running. If those are not this chat's, its guards would be skipped. */
  async function resume(bridge: Bridge, state: RunState<unknown, AnyAgent>): Promise<RunState<unknown, AnyAgent>> {
    if (!bridge.save().turn) throw new ConfigError("To resume a run, pass what chat.save() returned then as `saved`.");
    if ([...layered.values()].includes(state.currentAgent)) return state;
    return RunState.fromStringWithContext(start, state.toString(), state._context);
  }

  return {
    run: (input, options) => runTurn(input, options),
    stream(input, options = {}) {
      const cancelled = new AbortController();
      const signal = AbortSignal.any([cancelled.signal, options.signal ?? []].flat());
      const { readable, writable } = new TransformStream<RunStreamEvent, RunStreamEvent>();
      const writer = writable.getWriter();
      const emit = (event: RunStreamEvent) => writer.write(event).catch((reason) => cancelled.abort(reason));
      const completed = runTurn(input, { ...options, signal }, emit);
      completed.then(() => writer.close()).catch((error) => writer.abort(error));
      return Object.assign(readable, { completed });
    },
    restore: (state) => whileOpen(undefined, () => RunState.fromString(start, state)),
    save: () => saved,
  };
}

/** Returns the agent with the layers' prompt and guarded tools. Each agent that it can hand off to gets them too. */
function addLayers(agent: AnyAgent, layered: Map<AnyAgent, AnyAgent>, bridge: () => Bridge): AnyAgent {
  const known = layered.get(agent);
  if (known) return known;
  // The SDK builds a SandboxAgent anew for each run, and that one would have no guards.
  if ("capabilities" in agent) throw new ConfigError(`Layers cannot work in ${agent.name}, a SandboxAgent. Use Agent.`);
  // The copy inherits from the agent. Unlike `agent.clone`, that keeps the caller's event listeners.
  const copy: AnyAgent = Object.create(agent);
  layered.set(agent, copy);

  copy.getSystemPrompt = async (context) =>
    [await agent.getSystemPrompt(context), bridge().prompt].filter(Boolean).join("\n\n") || undefined;
  // This list also has the tools of the agent's MCP servers.
  copy.getAllTools = async (...args) => {
    const own = (await agent.getAllTools(...args)).filter(({ name }) => !bridge().isLayerTool(name));
    const added = bridge().tools.map(({ name, description, jsonSchema }) => ({
      // `tool()` would change a "-" in the name. The schema's type there is narrower than what the SDK passes on.
      ...tool({ name, description, parameters: jsonSchema as never, strict: false, execute() {} }),
      name,
    }));
    return [...own, ...added].map((each) => (each.type === "function" ? guardTool(each, bridge) : each));
  };
  copy.handoffs = agent.handoffs.map((target) => {
    if (!(target instanceof Handoff)) return addLayers(target, layered, bridge);
    return target.clone({
      agent: addLayers(target.agent, layered, bridge),
      onInvokeHandoff: async (context, args) => addLayers(await target.onInvokeHandoff(context, args), layered, bridge),
    });
  });
  return copy;
}

function guardTool(own: FunctionTool, bridge: () => Bridge): FunctionTool {
  const { name } = own;
  return {
    ...own,
    async needsApproval(context, args, id = "") {
      if (context.isToolApproved({ toolName: name, callId: id })) return true;
      if (await own.needsApproval(context, args, id)) return true;
      return (await bridge().checkCall({ id, name, args }))?.outcome === "waiting";
    },
    async invoke(context, json, details) {
      const id = details?.toolCall?.callId ?? "";
      const approved = context.isToolApproved({ toolName: name, callId: id });
      const call = { id, name, args: JSON.parse(json), approved, signal: details?.signal };
      const result = await bridge().runCall(call, () => own.invoke(context, json, details));
      // The tool has already turned into results the errors that it wants the model to read.
      if (result.error) throw result.error;
      if (result.outcome !== "ok") return result.text;
      return result.added ? addText(result.output, result.added) : result.output;
    },
  };
}

/** An output is either data, which the model reads as text, or parts such as images. */
function addText(output: unknown, text: string): unknown {
  const parts = [output].flat();
  const isParts = parts.length > 0 && parts.every((part) => ["text", "image", "file"].includes(Object(part).type));
  return isParts ? [...parts, { type: "text", text }] : `${asText(output)}\n\n${text}`;
}

/** The SDK runs its shell, patch and computer tools on this machine by another route, where no guard would see them. */
function checkTools(bridge: Bridge, layers: Layer[], agents: AnyAgent[]): void {
  const tools = agents.flatMap((agent) => agent.tools);
  const local = tools.find(({ type }) => type !== "function" && type !== "hosted_tool")?.name;
  const guard = layers.find((layer) => layer.guard || layer.beforeTool)?.name;
  if (local && guard) throw new ConfigError(`The ${guard} layer cannot guard the SDK's ${local} tool. Use tool().`);
  const servers = agents.flatMap((agent) => agent.mcpServers).map(({ name }) => ({ name, runsHere: true }));
  bridge.reportLimits([...tools.map(({ name, type }) => ({ name, runsHere: type === "function" })), ...servers]);
}
