/** Write the loop, with a limit. The limit is checked between steps, so no call is left without its result. */
import type { AssistantMessage, Message, ToolCall } from "@mini-hermes/core-loop";

export interface Parts {
  model(messages: Message[]): Promise<AssistantMessage>;
  runTool(call: ToolCall): Promise<string>;
  maxSteps: number;
}

export async function myLoop(messages: Message[], { model, runTool, maxSteps }: Parts): Promise<string | null> {
  for (let step = 0; step < maxSteps; step++) {
    const reply = await model(messages);
    messages.push(reply);
    if (!reply.tool_calls?.length) return reply.content;
    for (const call of reply.tool_calls) {
      messages.push({ role: "tool", tool_call_id: call.id, content: await runTool(call).catch(String) });
    }
  }
  return null;
}
