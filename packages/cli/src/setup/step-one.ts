/**
 * `--step 1`: core-loop's own five-line loop, unchanged.
 *
 * That loop has no step limit, no interruption and no events. We add those three by wrapping the model and the tools
 * that we pass to it. It still does not retry, stream, or store a session.
 */
import * as core from "@mini-hermes/core-loop";
import { environmentWithoutKeys, resultText } from "@mini-hermes/core-loop/parts";
import type { Agent, AgentEvent, AgentOptions, Message, ToolResult, TurnResult } from "@mini-hermes/five-module";
import { createAgent } from "@mini-hermes/five-module";
import { plural } from "../output/style.ts";

type Emit = (event: AgentEvent) => void;

export function stepOneAgent(options: AgentOptions & { maxSteps: number; onEvent: Emit }): Agent {
  const { maxSteps, onEvent: emit } = options;
  // This agent never runs a turn. It supplies the other methods, such as those that list and call tools.
  const baseAgent = createAgent({ ...options, tools: core.builtinTools });
  const messages: Message[] = [];
  const total = { input: 0, output: 0, cached: 0 };
  let kept = 0;
  let cost: number | undefined;

  async function run(prompt: string, { signal = new AbortController().signal } = {}): Promise<TurnResult> {
    const { cwd, mask } = (await baseAgent.inspect()).session;
    const turn: TurnResult = { text: "", stopReason: "done", steps: 0, usage: { input: 0, output: 0, cached: 0 } };
    const ask = core.createModel(options.model, {
      signal,
      onUsage(usage) {
        for (const part of ["input", "output", "cached"] as const) {
          turn.usage[part] += usage[part];
          total[part] += usage[part];
        }
        const callCost = core.estimateCost(core.resolveEndpoint(options.model), usage);
        if (callCost !== undefined) cost = (cost ?? 0) + callCost;
        emit({ type: "usage", usage, background: false });
      },
    });

    const outOfSteps = new Error(`Stopped without an answer: the limit of ${plural(maxSteps, "step")} is reached.`);
    let unstartedCalls: { id: string; function: { name: string } }[] = [];
    const limitedModel: core.Model = async (history, tools) => {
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
    const env = () => environmentWithoutKeys(options.secrets, options.passEnv);
    const toolsWithEvents = core.builtinTools.map((tool) => withEvents(tool, takeCallId, emit, mask));
    const tools = core.withContext(toolsWithEvents, { cwd, signal, env });
    const input = mask(prompt);
    messages.push({ role: "user", content: input });
    emit({ type: "turn_start", input });
    try {
      turn.text = (await core.agentLoop(limitedModel, messages, tools)) ?? "";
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

/** Wraps a tool so that it emits the events that step 2's ToolRunner would. */
function withEvents(tool: core.Tool, takeCallId: (name: string) => string, emit: Emit, mask: (text: string) => string) {
  async function run(args: unknown, context: core.ToolContext): Promise<string> {
    context.signal.throwIfAborted();
    const call = { id: takeCallId(tool.name), name: tool.name };
    const start = performance.now();
    let result: ToolResult = { outcome: "ok", text: "" };
    const watched = {
      ...context,
      progress: (line: string) => emit({ type: "tool_progress", ...call, line: mask(line) }),
      markFailed: () => Object.assign(result, { failed: true }),
      showDiff: (diff: string) => Object.assign(result, { diff: mask(diff) }),
    };
    emit({ type: "tool_start", ...call, args });
    try {
      result.text = mask(resultText(await tool.run(args, watched)));
    } catch (error) {
      result = { outcome: context.signal.aborted ? "interrupted" : "error", text: mask(String(error)) };
    }
    emit({ type: "tool_end", ...call, ms: Math.round(performance.now() - start), ...result });
    return result.text;
  }
  return { ...tool, run };
}
