/**
 * Exercise 1a. Write the loop, with a limit.
 *
 * `myLoop` makes one model call and never runs a tool. Make it an agent, without looking at loop.ts:
 * - while the model asks for tools, answer each call with a "tool" message, and ask again;
 * - after `maxSteps` model calls, return null;
 * - however it ends, leave `messages` fit for another turn.
 */
import type { AssistantMessage, Message, ToolCall } from "@mini-hermes/core-loop";

export interface Parts {
  model(messages: Message[]): Promise<AssistantMessage>;
  /** Runs one call and gives its result. It throws if the tool does. */
  runTool(call: ToolCall): Promise<string>;
  maxSteps: number;
}

export async function myLoop(messages: Message[], parts: Parts): Promise<string | null> {
  const reply = await parts.model(messages);
  return reply.content;
}
