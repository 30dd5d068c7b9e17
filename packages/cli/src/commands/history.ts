/** `/history` and `/tool-results`: the open session's messages, as they are stored. */
import { ConfigError, type Message } from "@mini-hermes/five-module";
import type { App } from "../app.ts";
import { callText, isNote, messageText, speaker } from "../output/describe.ts";
import { oneLine } from "../output/printable.ts";
import { columns } from "../output/style.ts";

const SHOWN = 50;

export async function history(args: string, { agent }: App): Promise<string> {
  if (!/^([1-9]\d*|all|)$/.test(args)) throw new ConfigError("Use: /history, /history 10, or /history all.");
  const { messages } = await agent.inspect();
  if (!messages.length) return "There are no messages yet.";
  const start = args === "all" ? 0 : Math.max(0, messages.length - Number(args || SHOWN));
  const row = (message: Message, at: number): string[] => [
    String(start + at + 1),
    speaker(message),
    oneLine(untagged(message), 70),
  ];
  return (start ? `… ${start} earlier. /history all shows them.\n` : "") + columns(messages.slice(start).map(row));
}

export async function toolResults(args: string, { agent }: App): Promise<string> {
  const { messages } = await agent.inspect();
  const calls = callsById(messages);
  const show = (message: Message): string[] =>
    message.role === "tool"
      ? [`── ${messages.indexOf(message) + 1}: ${calls.get(message.tool_call_id)}\n${message.content}`]
      : [];
  if (!args) return lastTurn(messages).flatMap(show).join("\n\n") || "The last turn called no tools.";

  const message = messages[Number(args) - 1];
  if (message?.role !== "tool") throw new ConfigError(`Message ${args} is not a tool result. /history numbers them.`);
  return show(message).join("");
}

/** From the user's last message on, with the notes that came just before it. */
export function lastTurn(messages: Message[]): Message[] {
  const said = messages.findLastIndex((message) => message.role === "user" && !message.origin);
  return messages.slice(messages.findLastIndex((message, at) => at < said && !isNote(message)) + 1);
}

/** A note's tag is for the model. `speaker` tells a person where it came from. */
export function untagged(message: Message): string {
  return isNote(message) ? messageText(message).replace(/^<note .*|<\/note>$/g, "") : messageText(message);
}

export function callsById(messages: Message[]): Map<string, string> {
  const calls = messages.flatMap((message) => (message.role === "assistant" && message.tool_calls) || []);
  return new Map(calls.map(({ id, function: call }) => [id, callText(call.name, parsed(call.arguments))]));
}

export function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}
