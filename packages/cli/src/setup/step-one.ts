/**
 * `--step 1`: core-loop's own five-line loop, unchanged.
 *
 * That loop has no step limit, no interruption and no events. We add those three by wrapping the model and the tools
 * that we pass to it. It still does not retry, stream, or store a session.
 */
import {
  agentLoop,
  builtinTools,
  createModel,
  estimateCost,
  type Model,
  resolveEndpoint,
  type Tool,
  withContext,
} from "@mini-hermes/core-loop";
import { environmentWithoutKeys, resultText } from "@mini-hermes/core-loop/parts";
import {
  type Agent,
  type AgentEvent,
  type AgentOptions,
  createAgent,
  type Message,
  type ToolResult,
  type TurnResult,
} from "@mini-hermes/five-module";
import { plural } from "../output/style.ts";

type Options = Pick<AgentOptions, "model" | "cwd" | "maxSteps" | "secrets" | "passEnv"> & {
  onEvent(event: AgentEvent): void;
};

export function stepOneAgent(options: Options): Agent {
  const { maxSteps = 90, onEvent: emit } = options;
  // This agent never runs a turn. It supplies the other methods, such as those that list and call tools.
  const baseAgent = createAgent({ ...options, tools: builtinTools });
  const messages: Message[] = [];
  const total = { input: 0, output: 0, cached: 0 };
  let kept = 0;
  let cost: number | undefined;

  async function run(prompt: string, { signal = new AbortController().signal } = {}): Promise<TurnResult> {
    const { cwd, mask } = (await baseAgent.inspect()).session;
    const turn: TurnResult = { text: "", stopReason: "done", steps: 0, usage: { input: 0, output: 0, cached: 0 } };
    const ask = createModel(options.model, {
      signal,
      onUsage(usage) {
        for (const part of ["input", "output", "cached"] as const) {
          turn.usage[part] += usage[part];
          total[part] += usage[part];
        }
        const callCost = estimateCost(resolveEndpoint(options.model), usage);
        if (callCost !== undefined) cost = (cost ?? 0) + callCost;
        emit({ type: "usage", usage, background: false });
      },
    });

    const outOfSteps = new Error(`Stopped without an answer: the limit of ${plural(maxSteps, "step")} is reached.`);
    let unstartedCalls: { id: string; function: { name: string } }[] = [];
    const limitedModel: Model = async (history, tools) => {
      signal.throwIfAborted();
      if (turn.steps >= maxSteps) throw outOfSteps;
      emit({ type: "request", model: baseAgent.model().name, kept, messages: messages.slice(kept) });
      kept = messages.length;
      const reply = await ask(history, tools);
      turn.steps += 1;
      unstartedCalls = [...(reply.tool_calls ?? [])];
      if (reply.content) emit({ type: "text", text: reply.content });
      emit({ type: "reply", message: reply });
      return reply;
    };

    // The loop does not tell a tool the id of its call, but it runs the calls in order.
    function takeCallId(name: string): string {
      const at = unstartedCalls.findIndex((call) => call.function.name === name);
      return unstartedCalls.splice(at, 1)[0]?.id ?? name;
    }
    const toolsWithEvents = builtinTools.map((tool) => withEvents(tool, { emit, mask, takeCallId }));
    const tools = withContext(toolsWithEvents, {
      cwd,
      signal,
      env: () => environmentWithoutKeys(options.secrets, options.passEnv),
    });
    const input = mask(prompt);
    messages.push({ role: "user", content: input });
    emit({ type: "turn_start", input });
    try {
      turn.text = (await agentLoop(limitedModel, messages, tools)) ?? "";
    } catch (error) {
      if (signal.aborted) turn.stopReason = "interrupted";
      else if (error === outOfSteps) Object.assign(turn, { stopReason: "budget", text: outOfSteps.message });
      else {
        emit({ type: "turn_end", ...turn, stopReason: "error", error: mask(String(error)) });
        throw error;
      }
    }
    emit({ type: "turn_end", ...turn });
    return turn;
  }

  return {
    ...baseAgent,
    run,
    inspect: async () => ({ ...(await baseAgent.inspect()), messages: [...messages], usage: total, cost }),
  };
}

interface Reporter {
  emit: Options["onEvent"];
  mask(text: string): string;
  takeCallId(toolName: string): string;
}

/** Wraps a tool so that it emits the events that step 2's ToolRunner would. */
function withEvents(tool: Tool, { emit, mask, takeCallId }: Reporter): Tool {
  return {
    ...tool,
    async run(args, context) {
      context.signal.throwIfAborted();
      const call = { id: takeCallId(tool.name), name: tool.name };
      const start = performance.now();
      const progress = (line: string): void => emit({ type: "tool_progress", ...call, line: mask(line) });
      const extras: Pick<ToolResult, "failed" | "diff"> = {};
      const markFailed = (): void => void Object.assign(extras, { failed: true });
      const showDiff = (diff: string): void => void Object.assign(extras, { diff: mask(diff) });
      let result: ToolResult;
      emit({ type: "tool_start", ...call, args });
      try {
        const watched = { ...context, progress, markFailed, showDiff };
        const value = await tool.run(args, watched);
        result = { outcome: "ok", text: mask(resultText(value)), ...extras };
      } catch (error) {
        result = { outcome: context.signal.aborted ? "interrupted" : "error", text: mask(String(error)) };
      }
      emit({ type: "tool_end", ...call, ms: Math.round(performance.now() - start), ...result });
      return result.text;
    },
  };
}
