/**
 * Layers in the Vercel AI SDK. The SDK has no plug-ins, so `withLayers` rewrites the options of one call.
 *
 *     const options = await withLayers(layers, { model, tools, messages, saved });
 *     const result = await generateText(options); // or streamText
 *     saved = options.save();
 */
import { aborted } from "node:util";
import { type Layer, lastValue, type Saved } from "@mini-hermes/five-module/layer";
import type { Instructions, ModelMessage, Output, streamText, Tool, ToolApprovalStatus, ToolSet } from "ai";
import { dynamicTool, experimental_createSteering, generateText, isStepCount, jsonSchema } from "ai";
import { asText, type Bridge, type LayerOptions, openBridge } from "./shared/bridge.ts";

export type { LayerOptions } from "./shared/bridge.ts";

type Context = Record<string, unknown>;
type StreamOnly = "onChunk" | "onError" | "onAbort" | "experimental_transform" | "streamRetries" | "includeRawChunks";
/** The options of `generateText`, and those that only `streamText` has. */
type CallOptions<
  T extends ToolSet = ToolSet,
  C extends Context = Context,
  O extends Output.Output = Output.Output,
> = Parameters<typeof generateText<T, C, O>>[0] &
  Partial<Pick<Parameters<typeof streamText<NoInfer<T>, NoInfer<C>, NoInfer<O>>>[0], StreamOnly>>;
type GivenOptions = CallOptions & LayerOptions;

export interface LayeredTurn {
  /** The layers' state, as plain JSON. Pass it as `saved` with the next message. */
  save(): Saved;
  /** The whole conversation so far. Unlike the SDK's `responseMessages`, it has the layers' notes. */
  history(): ModelMessage[];
  /** The layers are closed when the call ends. Use this if you never make the call, or the SDK refuses its options. */
  close(): Promise<void>;
}

/** By default the SDK stops after one model call, so the model would never read the result of a layer's tool. */
const DEFAULT_MODEL_CALLS = 20;

export function withLayers<
  T extends ToolSet,
  C extends Context,
  O extends Output.Output = Output.Output<string, string>,
>(layers: Layer[], options: CallOptions<T, C, O> & LayerOptions): Promise<CallOptions<T, C, O> & LayeredTurn>;
export async function withLayers(layers: Layer[], given: GivenOptions): Promise<CallOptions & LayeredTurn> {
  const { prompt, messages, system, instructions = system, secrets: _, ...options } = given;
  const { model, tools = {}, abortSignal, experimental_steering: steering = experimental_createSteering() } = options;
  const sent: ModelMessage[] = typeof prompt === "string" ? [{ role: "user", content: prompt }] : (prompt ?? messages);
  const ask: LayerOptions["ask"] = async (prompt, { signal } = {}) =>
    (await generateText({ model, prompt, headers: options.headers, abortSignal: signal })).text;

  const bridge = await openBridge(layers, { ask, ...given }, sent);
  // `generateText` has no callback for an abort between two model calls.
  if (abortSignal) void aborted(abortSignal, bridge).then(bridge.close);
  bridge.reportLimits(Object.entries(tools).map(([name, { execute }]) => ({ name, runsHere: Boolean(execute) })));
  // After an approval, or the result of a client's tool, the saved turn goes on.
  const goesOn = sent.at(-1)?.role !== "user" && bridge.save().turn;
  let history: ModelMessage[] = goesOn ? bridge.maskInput(sent) : await bridge.beginTurn(sent, abortSignal);
  const { startReply, ...toolOptions } = guardTools(bridge, given, approvedCalls(sent));

  return {
    ...options,
    ...toolOptions,
    instructions: addPrompt(instructions, bridge.prompt),
    messages: history,
    activeTools: options.activeTools && [...options.activeTools, ...bridge.tools.map(({ name }) => name)],
    stopWhen: options.stopWhen ?? isStepCount(DEFAULT_MODEL_CALLS),
    experimental_steering: steering,
    async prepareStep(step) {
      const changes = await options.prepareStep?.(step);
      const replaced = changes?.instructions ?? changes?.system;
      return replaced === undefined ? changes : { ...changes, instructions: addPrompt(replaced, bridge.prompt) };
    },
    async onStepStart(step) {
      history = step.messages;
      startReply();
      await (options.onStepStart ?? options.experimental_onStepStart)?.(step);
    },
    async onStepEnd(step) {
      history = [...history, ...step.response.messages];
      // `stopWhen` is never asked about a text answer. Only a steering message can send the model back to work.
      const isAnswer = step.toolCalls.every((call) => call.providerExecuted);
      const objection = isAnswer ? await bridge.beforeAnswer(step.text) : undefined;
      if (objection) void steering.steer(objection);
      await (options.onStepEnd ?? options.onStepFinish)?.(step);
    },
    async onEnd(end) {
      // A turn that waits for an approval or for the client's tool stays open in the saved state.
      if (end.stoppedBy !== "approval" && end.stoppedBy !== "tool-without-execute") await bridge.afterTurn(end.text);
      await Promise.all([bridge.close(), (options.onEnd ?? options.onFinish)?.(end)]);
    },
    onStepError: async (event) => void (await Promise.all([bridge.close(), options.onStepError?.(event)])),
    onAbort: async (event) => void (await Promise.all([bridge.close(), options.onAbort?.(event)])),
    save: bridge.save,
    history: () => history,
    close: bridge.close,
  };
}

function addPrompt(instructions: Instructions | undefined, prompt: string): Instructions | undefined {
  if (!instructions || !prompt) return instructions || prompt || undefined;
  // The caller's `prepareStep` may build on instructions that have the layers' text already.
  if ([instructions].flat().some((each) => (typeof each === "string" ? each : each.content).includes(prompt)))
    return instructions;
  if (typeof instructions === "string") return `${instructions}\n\n${prompt}`;
  return [instructions, { role: "system" as const, content: prompt }].flat();
}

/** The ids of the calls that the last message approves. */
function approvedCalls(messages: ModelMessage[]): Set<string> {
  const last = messages.at(-1);
  const responses = last?.role === "tool" ? last.content.filter((part) => part.type === "tool-approval-response") : [];
  const approvals = responses.filter(({ approved }) => approved).map(({ approvalId }) => approvalId);
  const replies = messages.filter((message) => message.role === "assistant");
  const parts = replies.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  const requests = parts.filter((part) => part.type === "tool-approval-request");
  const granted = requests.filter(({ approvalId, isAutomatic }) => approvals.includes(approvalId) && !isAutomatic);
  return new Set(granted.map(({ toolCallId }) => toolCallId));
}

type ApprovalRequest = Parameters<Extract<CallOptions["toolApproval"], (request: never) => unknown>>[0];

/** Returns the host's tools and the layers' tools, all behind the guards, and the policy for the SDK's approvals. */
function guardTools(bridge: Bridge, options: GivenOptions, approved: Set<string>) {
  const tools: ToolSet = { ...options.tools };
  for (const { name, description, jsonSchema: schema, execute } of bridge.tools) {
    tools[name] = dynamicTool({ description, inputSchema: jsonSchema(schema), execute });
  }
  for (const [name, tool] of Object.entries(tools)) tools[name] = guardTool(bridge, name, tool, approved);

  // The SDK asks about every call of a reply before it runs the first. After a call that may change something, the
  // layers would judge files that are about to change. So they check the later calls only when those run.
  let isChangePending = false;
  async function toolApproval(request: ApprovalRequest): Promise<ToolApprovalStatus> {
    const { toolCallId: id, toolName: name, input: args, providerExecuted } = request.toolCall;
    const own = await hostApproval(options, request);
    const ownType = typeof own === "object" ? own.type : own;
    const runsHere = tools[name]?.execute !== undefined;
    if (ownType === "denied" || providerExecuted) return own;
    // These calls are checked when they run. For a tool that the client runs, this is the only check.
    if (runsHere && (approved.has(id) || ownType === "user-approval" || isChangePending)) return own;

    const verdict = await bridge.checkCall({ id, name, args, signal: options.abortSignal, approved: approved.has(id) });
    if (verdict?.outcome === "waiting") return "user-approval";
    if (verdict && !runsHere) return { type: "denied", reason: verdict.text };
    const declared = options.effects?.[name];
    const onlyReads = typeof declared === "object" && Object.values(declared).every((access) => access === "R");
    isChangePending ||= !verdict && !onlyReads;
    return own;
  }
  function startReply(): void {
    isChangePending = false;
    approved.clear();
  }
  return { tools, toolApproval, startReply };
}

/** Our `toolApproval` function replaces the three ways in which the caller can ask for approval, so it must apply them. */
async function hostApproval({ toolApproval }: CallOptions, request: ApprovalRequest): Promise<ToolApprovalStatus> {
  if (typeof toolApproval === "function") return toolApproval(request);
  const { toolCall, tools, toolsContext, runtimeContext, messages } = request;
  const { toolCallId, toolName, input } = toolCall;
  const context = (toolsContext as Context)[toolName] as never;
  const call = { toolCallId, messages, context, toolContext: context, runtimeContext };

  const policy = toolApproval?.[toolName];
  if (policy) return typeof policy === "function" ? policy(input, call) : policy;
  const needsApproval = tools?.[toolName]?.needsApproval;
  const isNeeded = typeof needsApproval === "function" ? await needsApproval(input, call) : needsApproval;
  return isNeeded ? "user-approval" : undefined;
}

type Execution = Parameters<NonNullable<Tool["execute"]>>[1];

function guardTool(bridge: Bridge, name: string, tool: Tool, approved: Set<string>): Tool {
  const { execute, toModelOutput } = tool;
  if (!execute) return tool;
  const additions = new Map<string, string | undefined>();

  async function run(args: unknown, options: Execution, onValue?: (value: unknown) => void) {
    const { toolCallId: id, abortSignal: signal } = options;
    const invoke = () => lastValue(execute?.call(tool, args, options), onValue);
    const result = await bridge.runCall({ id, name, args, signal, approved: approved.has(id) }, invoke);
    // A denial is thrown, because the caller's code expects every output to have the tool's own type.
    if (result.outcome === "waiting") throw new ToolFailure(SEND_AGAIN);
    if (result.outcome !== "ok") throw new ToolFailure(result.text, { cause: result.error });
    additions.set(id, result.added);
    return result.output;
  }

  /** A tool that is an `async function*` yields early results for the user interface. Its last value is its output. */
  function runStreaming(args: unknown, options: Execution): AsyncIterable<unknown> {
    return new ReadableStream({
      async start(stream) {
        let last: unknown;
        const output = await run(args, options, (value) => {
          last = value;
          stream.enqueue(value);
        });
        if (output !== last) stream.enqueue(output);
        stream.close();
      },
    });
  }

  const isGenerator = execute.constructor.name === "AsyncGeneratorFunction";
  return {
    ...tool,
    execute: isGenerator ? runStreaming : (args, options) => run(args, options),
    // What `afterTool` hooks add is for the model alone. The caller's code gets the tool's output unchanged.
    async toModelOutput(call) {
      const type = typeof call.output === "string" ? "text" : "json";
      const own = (await toModelOutput?.(call)) ?? { type, value: JSON.parse(JSON.stringify(call.output ?? null)) };
      const text = additions.get(call.toolCallId);
      if (!text || !("value" in own)) return own;
      if (own.type === "content") return { ...own, value: [...own.value, { type: "text", text }] };
      return { type: "text", value: `${asText(own.value)}\n\n${text}` };
    },
  };
}

const SEND_AGAIN =
  "DENIED: This call needs the user's approval, which cannot be asked for after another call in the same reply. " +
  "Send this call again, by itself.";

/** The SDK shows the model `String(error)`, and the text already starts with "DENIED:" or "Error:". */
class ToolFailure extends Error {
  override toString(): string {
    return this.message;
  }
}
