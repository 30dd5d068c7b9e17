/**
 * Step 1: an agent is a loop. Ask the model; if it wants tools, run them and ask again.
 *
 * The model remembers nothing between calls. `messages` is its whole memory, and it only grows.
 */
import type { Message, ToolCall, ToolMessage } from "./messages.ts";
import type { Model } from "./model.ts";
import { resultText, type Tool, toolContext } from "./tool.ts";

// #region loop
export async function agentLoop(model: Model, messages: Message[], tools: Tool[]): Promise<string | null> {
  while (true) {
    const reply = await model(messages, tools);
    messages.push(reply);
    if (!reply.tool_calls?.length) return reply.content;
    messages.push(...(await runTools(reply.tool_calls, tools)));
  }
}
// #endregion loop

// #region run-tools
/** The model only asks for a tool. This is where it really runs, and each call gets exactly one answer. */
async function runTools(calls: ToolCall[], tools: Tool[]): Promise<ToolMessage[]> {
  const results: ToolMessage[] = [];
  for (const call of calls) {
    const content = await runTool(call, tools).catch(String);
    results.push({ role: "tool", tool_call_id: call.id, content });
  }
  return results;
}

async function runTool({ function: { name, arguments: json } }: ToolCall, tools: Tool[]): Promise<string> {
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`There is no tool named ${name}.`);
  const args: unknown = JSON.parse(json || "{}");
  return resultText(await tool.run(tool.parse ? tool.parse(args) : args, toolContext()));
}
// #endregion run-tools
