/**
 * `--step 1`: core-loop's own five-line loop, unchanged.
 *
 * That loop has no budget, no interrupt and no events. All three are added from outside, by wrapping the model and
 * the tools that it is handed. It still has no retry, no stream and no stored session.
 */
import { agentLoop, builtinTools, createModel, type Model, type Tool, withContext } from "@mini-hermes/core-loop";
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

type Options = Pick<AgentOptions, "model" | "cwd" | "maxSteps" | "secrets"> & { onEvent(event: AgentEvent): void };

export function stepOneAgent(options: Options): Agent {
  const { maxSteps = 90, onEvent: emit } = options;
  // It never runs a turn. It lists the tools, and calls one when there is no model.
  const shell = createAgent({ ...options, tools: builtinTools });
  const messages: Message[] = [];
  const total = { input: 0, output: 0, cached: 0 };
  let kept = 0;

  async function run(prompt: string, { signal = new AbortController().signal } = {}): Promise<TurnResult> {
    const { cwd, mask } = (await shell.inspect()).session;
    const turn: TurnResult = { text: "", stopReason: "done", steps: 0, usage: { input: 0, output: 0, cached: 0 } };
    const ask = createModel(options.model, {
      signal,
      onUsage(usage) {
        for (const part of ["input", "output", "cached"] as const) {
          turn.usage[part] += usage[part];
          total[part] += usage[part];
        }
        emit({ type: "usage", usage, background: false });
      },
    });

    const outOfSteps = new Error(`Stopped without an answer: the limit of ${plural(maxSteps, "step")} is reached.`);
    const capped: Model = async (history, tools) => {
      signal.throwIfAborted();
      if (turn.steps >= maxSteps) throw outOfSteps;
      emit({ type: "request", model: shell.model().name, kept, messages: messages.slice(kept) });
      kept = messages.length;
      const reply = await ask(history, tools);
      turn.steps += 1;
      if (reply.content) emit({ type: "text", text: reply.content });
      emit({ type: "reply", message: reply });
      return reply;
    };

    const watched = builtinTools.map((tool) => reporting(tool, emit, mask));
    const tools = withContext(watched, { cwd, signal, env: () => environmentWithoutKeys(options.secrets) });
    const input = mask(prompt);
    messages.push({ role: "user", content: input });
    emit({ type: "turn_start", input });
    try {
      turn.text = (await agentLoop(capped, messages, tools)) ?? "";
    } catch (error) {
      if (signal.aborted) turn.stopReason = "interrupted";
      else if (error === outOfSteps) Object.assign(turn, { stopReason: "budget", text: outOfSteps.message });
      else throw error;
    }
    emit({ type: "turn_end", ...turn });
    return turn;
  }

  return {
    ...shell,
    run,
    inspect: async () => ({ ...(await shell.inspect()), messages: [...messages], usage: total }),
  };
}

let calls = 0;

function reporting(tool: Tool, emit: Options["onEvent"], mask: (text: string) => string): Tool {
  return {
    ...tool,
    async run(args, context) {
      context.signal.throwIfAborted();
      const call = { id: `call-${++calls}`, name: tool.name };
      const start = performance.now();
      const progress = (line: string): void => emit({ type: "tool_progress", ...call, line: mask(line) });
      let result: ToolResult;
      emit({ type: "tool_start", ...call, args });
      try {
        result = { outcome: "ok", text: mask(resultText(await tool.run(args, { ...context, progress }))) };
      } catch (error) {
        result = { outcome: context.signal.aborted ? "interrupted" : "error", text: mask(String(error)) };
      }
      emit({ type: "tool_end", ...call, ms: Math.round(performance.now() - start), ...result });
      return result.text;
    },
  };
}
