/**
 * Step 1: an agent is a loop. Ask the model; if it wants tools, run them and ask again.
 *
 * The model remembers nothing between calls, so we send it all of `messages` every time. We only ever add to that list.
 */
import type { Message, ToolCall, ToolMessage } from "./messages.ts";
import type { Model } from "./model.ts";
import { defaultContext, resultText, type Tool } from "./tool.ts";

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
/** The model can only ask for a tool. Our code runs it, and must answer every call with exactly one message. */
async function runTools(calls: ToolCall[], tools: Tool[]): Promise<ToolMessage[]> {
  const results: ToolMessage[] = [];
  for (const call of calls) {
    // An error becomes the result, so the model can read it and try something else.
    const content = await runTool(call, tools).catch(String);
    results.push({ role: "tool", tool_call_id: call.id, content });
  }
  return results;
}

async function runTool(call: ToolCall, tools: Tool[]): Promise<string> {
  const tool = tools.find(({ name }) => name === call.function.name);
  if (!tool) throw new Error(`There is no tool named ${call.function.name}.`);

  const given: unknown = JSON.parse(call.function.arguments || "{}");
  const args = tool.parse ? tool.parse(given) : given;
  return resultText(await tool.run(args, defaultContext()));
}
// #endregion run-tools
