/**
 * Layers in the OpenAI Agents SDK. The SDK cannot send a model back to work after its answer, so the adapter calls `run`.
 *
 *     const chat = withLayers(agent, layers, { saved });
 *     const result = await chat.run(input);
 *     saved = chat.save();
 */
import { ConfigError, type Layer, type Saved } from "@mini-hermes/five-module/layer";
import type { AgentInputItem, AgentOutputType, FunctionTool, NonStreamRunOptions, RunResult } from "@openai/agents";
import { Agent, Handoff, RunContext, Runner, RunState, type RunStreamEvent, tool } from "@openai/agents";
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

    async function runOnce(current: AnyAgent, next: Input): Promise<Result> {
      if (!emit) return runner.run(current, next, settings);
      const result = await runner.run(current, next, { ...settings, stream: true });
      for await (const event of result) emit(event);
      await result.completed;
      settings.signal?.throwIfAborted();
      return result;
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
  // The copy inherits from the agent. Unlike `agent.clone`, that keeps the caller's event listeners.
  const copy: AnyAgent = Object.create(agent);
  layered.set(agent, copy);

  copy.getSystemPrompt = async (context) =>
    [await agent.getSystemPrompt(context), bridge().prompt].filter(Boolean).join("\n\n") || undefined;
  // This list also has the tools of the agent's MCP servers.
  copy.getAllTools = async (...args) => {
    const own = (await agent.getAllTools(...args)).filter(({ name }) => !bridge().isLayerTool(name));
    const added = bridge().tools.map(({ name, description, jsonSchema }) => ({
      ...tool({ name, description, parameters: ANY_OBJECT, strict: false, execute() {} }),
      name,
      parameters: jsonSchema as FunctionTool["parameters"],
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

const ANY_OBJECT = { type: "object" as const, properties: {}, required: [], additionalProperties: true as const };

function guardTool(own: FunctionTool, bridge: () => Bridge): FunctionTool {
  const { name } = own;
  // A tool that is made with `tool()` answers broken JSON with an error result. Otherwise the SDK would ask for approval.
  const { invoke, needsApproval } = tool({
    name,
    description: "",
    parameters: ANY_OBJECT,
    strict: false,
    errorFunction(_, error) {
      if (error instanceof HostToolError) throw error.cause;
      return `Error: The arguments of ${name} must be one JSON object.`;
    },
    async needsApproval(context, args, id = "") {
      if (context.isToolApproved({ toolName: name, callId: id })) return true;
      if (await own.needsApproval(context, args as never, id)) return true;
      return (await bridge().checkCall({ id, name, args }))?.outcome === "waiting";
    },
    async execute(args, context = new RunContext(), details = {}) {
      const { callId: id = "", arguments: json = asText(args) } = details.toolCall ?? {};
      const approved = context.isToolApproved({ toolName: name, callId: id });
      const call = { id, name, args, approved, signal: details.signal };
      const runOwn = () => own.invoke(context, json, details);
      const { outcome, text, output, added, error } = await bridge().runCall(call, runOwn);
      // The tool has already turned into results the errors that it wants the model to read.
      if (error) throw new HostToolError("", { cause: error });
      if (outcome !== "ok") return text;
      return added ? addText(output, added) : output;
    },
  });
  return { ...own, invoke, needsApproval: (context, args, id) => needsApproval(context, args, id) };
}

class HostToolError extends Error {}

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
