/** One task, by the agent of step 1 or step 2, in a temporary folder that it cannot leave and with no shell. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import * as stepOne from "@mini-hermes/core-loop";
import { resolvePath } from "@mini-hermes/core-loop/parts";
import * as stepTwo from "@mini-hermes/five-module";
import type { Task } from "./tasks.ts";

export const MAX_CALLS = 6;
const MAX_REPLY_TOKENS = 4000;
const MAX_MINUTES = 5;

export interface Attempt {
  /** "wrong" means that the model failed the task. "error" means that the agent or the server broke down. */
  outcome: "passed" | "wrong" | "error";
  /** The answer, or what went wrong. */
  text: string;
  toolCalls: string[];
  calls: number;
  input: number;
  output: number;
}

interface Run extends Pick<Attempt, "toolCalls" | "calls" | "input" | "output"> {
  cwd: string;
  home: string;
  signal: AbortSignal;
}

const model = { maxTokens: MAX_REPLY_TOKENS };
const OUT_OF_CALLS = `No answer within ${MAX_CALLS} model calls.`;

export async function attempt(step: 1 | 2, task: Task): Promise<Attempt> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "mini-hermes-live-")));
  const [cwd, home] = [join(folder, "project"), join(folder, "home")];
  const signal = AbortSignal.timeout(MAX_MINUTES * 60_000);
  const run: Run = { cwd, home, signal, toolCalls: [], calls: 0, input: 0, output: 0 };
  try {
    mkdirSync(cwd);
    for (const [name, content] of Object.entries(task.files)) writeFileSync(join(cwd, name), content);
    const text = await (step === 1 ? withLoop : withModules)(task.prompt, run);
    signal.throwIfAborted();
    return { ...run, text, outcome: task.passed(text, cwd) ? "passed" : "wrong" };
  } catch (error) {
    const text = signal.aborted ? `No answer within ${MAX_MINUTES} minutes.` : (error as Error).message;
    return { ...run, text, outcome: "error" };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function withLoop(prompt: string, run: Run): Promise<string> {
  const { cwd, signal } = run;
  const ask = stepOne.createModel(model, { signal, onUsage: (usage) => count(run, usage) });
  // The loop has no cap of its own.
  const capped: stepOne.Model = async (messages, tools) => {
    if (run.calls === MAX_CALLS) return { role: "assistant", content: OUT_OF_CALLS };
    run.calls++;
    const reply = await ask(messages, tools);
    run.toolCalls.push(...(reply.tool_calls ?? []).map((call) => `${call.function.name} ${call.function.arguments}`));
    return reply;
  };
  const tools = stepOne.withContext(confined(stepOne.builtinTools), { cwd, signal });
  return (await stepOne.agentLoop(capped, [{ role: "user", content: prompt }], tools)) ?? "";
}

async function withModules(prompt: string, run: Run): Promise<string> {
  const { cwd, home, signal } = run;
  const onEvent = (event: stepTwo.AgentEvent): void => {
    if (event.type === "request") run.calls++;
    if (event.type === "usage") count(run, event.usage);
    if (event.type === "tool_start") run.toolCalls.push(`${event.name} ${JSON.stringify(event.args)}`);
  };
  // One call is left for the last call, which has no tools.
  const maxSteps = MAX_CALLS - 1;
  const agent = stepTwo.createAgent({ model, cwd, home, onEvent, maxSteps, tools: confined(stepTwo.builtinTools) });
  try {
    return (await agent.run(prompt, { signal })).text;
  } finally {
    await agent.close();
  }
}

/** Drops every tool that does not say what it touches, such as `bash`. The rest cannot create a symbolic link, so checking the path is enough. */
function confined<Context extends stepOne.ToolContext>(tools: stepOne.Tool<Context>[]): stepOne.Tool<Context>[] {
  return tools
    .filter((tool) => tool.effects)
    .map((tool) => ({
      ...tool,
      run(args, context) {
        const isInside = ({ path }: stepOne.Effect): boolean =>
          (resolvePath(context.cwd, path) + sep).startsWith(context.cwd + sep);
        if (tool.effects?.(args, context).every(isInside)) return tool.run(args, context);
        return 'DENIED: that path is outside the project. Use a relative path, such as ".".';
      },
    }));
}

function count(run: Run, usage: { input: number; output: number }): void {
  run.input += usage.input;
  run.output += usage.output;
}
