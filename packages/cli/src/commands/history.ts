/** `/history` and `/tool-results`: the open session's messages, as they are stored. */
import { ConfigError, type Message } from "@mini-hermes/five-module";
import { callText, isFromUser, isNote, messageText, parseOrKeep, speaker, toolCallsOf } from "../output/describe.ts";
import { columns, excerpt } from "../output/style.ts";
import type { App } from "../types.ts";

const DEFAULT_COUNT = 50;

export async function history(args: string, { agent }: App): Promise<string> {
  if (!/^([1-9]\d*|all|)$/.test(args)) throw new ConfigError("Use: /history, /history 10, or /history all.");
  const { messages } = await agent.inspect();
  if (!messages.length) return "There are no messages yet.";
  const start = args === "all" ? 0 : Math.max(0, messages.length - Number(args || DEFAULT_COUNT));
  const row = (message: Message, at: number): string[] => [
    String(start + at + 1),
    speaker(message),
    excerpt(textWithoutTags(message), 70),
  ];
  return (start ? `… ${start} earlier. /history all shows them.\n` : "") + columns(messages.slice(start).map(row));
}

export async function toolResults(args: string, { agent }: App): Promise<string> {
  const { messages } = await agent.inspect();
  const calls = callsById(messages);
  const show = (message: Message): string[] =>
    message.role === "tool"
      ? [`── ${messages.indexOf(message) + 1}: ${calls.get(message.tool_call_id)}\n${messageText(message)}`]
      : [];
  if (!args) return lastTurn(messages).flatMap(show).join("\n\n") || "The last turn called no tools.";

  const message = messages[Number(args) - 1];
  if (message?.role !== "tool") throw new ConfigError(`Message ${args} is not a tool result. /history numbers them.`);
  return show(message).join("");
}

/** The user's last message, the notes just before it, and everything after it. */
export function lastTurn(messages: Message[]): Message[] {
  const lastInput = messages.findLastIndex(isFromUser);
  return messages.slice(messages.findLastIndex((message, at) => at < lastInput && !isNote(message)) + 1);
}

/** Leaves out the `<note>` tags, which are meant for the model. `speaker` shows where a note came from. */
export function textWithoutTags(message: Message): string {
  return isNote(message) ? messageText(message).replace(/^<note .*|<\/note>$/gm, "") : messageText(message);
}

export function callsById(messages: Message[]): Map<string, string> {
  const calls = messages.flatMap(toolCallsOf);
  return new Map(calls.map(({ id, function: call }) => [id, callText(call.name, parseOrKeep(call.arguments))]));
}
