/**
 * History as a provider receives it. A message is always written the same way, whatever follows it,
 * so each request starts with the bytes of the last one and the provider's cache can serve them.
 */
import type { ToolCall } from "@mini-hermes/core-loop";
import type { Endpoint } from "@mini-hermes/core-loop/parts";
import type { Message, ModelRequest, StoredAssistantMessage } from "../types/messages.ts";
import type { KnownEndpoint } from "./models.ts";

export interface Request extends ModelRequest {
  background: boolean;
}

/** What Gemini accepts in place of its own signature, on a call that another model made. */
const FOREIGN_CALL = { google: { thought_signature: "skip_thought_signature_validator" } };

export function requestBody(request: Request, endpoint: KnownEndpoint, stream: boolean): Record<string, unknown> {
  const { system, history, tools, background } = request;
  const { quirks } = endpoint;
  const messages = quirks.has("mustAlternate") ? joinUserMessages(history) : history;
  return {
    model: endpoint.name,
    ...endpoint.body,
    ...(background && !quirks.has("mustThink") && endpoint.noThinking),
    ...(stream && { stream }),
    ...(stream && !quirks.has("refusesStreamOptions") && { stream_options: { include_usage: true } }),
    ...(tools?.length && { tools }),
    messages: [...(system ? [{ role: "system", content: system }] : []), ...wireMessages(messages, endpoint)],
  };
}

/** Who may be sent a message's opaque data. A custom server is known by its model, as its address may move. */
export function sourceOf({ provider, name }: Endpoint): string {
  return provider === "custom" ? `custom:${name}` : provider;
}

function wireMessages(history: Message[], endpoint: KnownEndpoint): object[] {
  const source = sourceOf(endpoint);
  // DeepSeek wants reasoning on every assistant message, even an empty one. So may any server that sends it.
  let needsReasoning = /deepseek/i.test(source) || endpoint.quirks.has("needsReasoning");

  return history.map((message) => {
    if (message.role === "tool") return { role: "tool", tool_call_id: message.tool_call_id, content: message.content };
    if (message.role === "user") return { role: "user", content: message.content };

    const own: Partial<StoredAssistantMessage> = message.source === source ? message : {};
    needsReasoning ||= own.reasoning_content !== undefined;
    return {
      role: "assistant",
      content: message.content,
      reasoning_content: own.reasoning_content ?? (needsReasoning ? "" : undefined),
      reasoning: own.reasoning,
      reasoning_details: own.reasoning_details,
      tool_calls: own.tool_calls ?? message.tool_calls?.map((call, index) => foreignCall(call, index, endpoint)),
    };
  });
}

/** Some chat templates refuse two user messages in a row, which a note or a failed turn leaves. */
function joinUserMessages(history: Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of history) {
    const before = message.role === "user" && joined.at(-1)?.role === "user" ? joined.pop() : undefined;
    joined.push(before ? { role: "user", content: `${before.content}\n\n${message.content}` } : message);
  }
  return joined;
}

function foreignCall(call: ToolCall, index: number, { provider }: Endpoint): ToolCall {
  return { ...call, extra_content: provider === "gemini" && index === 0 ? FOREIGN_CALL : undefined };
}
