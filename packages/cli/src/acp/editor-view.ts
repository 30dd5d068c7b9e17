/** Turns the agent's events into the updates that an editor shows. Tool calls have a file of their own. */
import type { SessionUpdate } from "@agentclientprotocol/sdk";
import { printable } from "@mini-hermes/core-loop/parts";
import type { AgentEvent, Message } from "@mini-hermes/five-module";
import { isFromUser, storedCalls } from "../output/describe.ts";
import { codeBlock, toolCalls } from "./tool-calls.ts";

type Chunk = "agent_message_chunk" | "agent_thought_chunk" | "user_message_chunk";

export function editorView(send: (update: SessionUpdate) => void, cwd: string) {
  const calls = toolCalls(send, cwd);

  function say(text: string, sessionUpdate: Chunk = "agent_message_chunk"): void {
    send({ sessionUpdate, content: { type: "text", text } });
  }
  /** A quotation sets our own words apart from the model's. */
  const remark = (text: string): void => say(`\n\n${printable(text).replace(/^/gm, "> ")}\n\n`);

  function event(event: AgentEvent): void {
    if (event.type === "text") say(event.text);
    else if (event.type === "reasoning") say(event.text, "agent_thought_chunk");
    else if (event.type === "notice") remark(event.text);
    else if (event.type === "compress") remark("The older messages were compressed.");
    // The protocol cannot take text back, so we can only say that it no longer counts.
    else if (event.type === "retry") remark(`${event.reason} The reply starts again.`);
    else if (event.type === "discard") remark("That is not the answer yet. The model goes on.");
    else calls.event(event);
  }

  /** Shows a stored history as if it were happening now. */
  function replay(messages: Message[]): void {
    for (const message of messages) {
      if (isFromUser(message)) say(message.content ?? "", "user_message_chunk");
      if (message.role === "assistant" && message.content) say(message.content);
      for (const { id, name, args, result, failed } of storedCalls(message, messages)) {
        event({ type: "tool_start", id, name, args });
        event({ type: "tool_end", id, name, ms: 0, outcome: failed ? "error" : "ok", text: result?.content ?? "" });
      }
    }
  }

  return { ...calls, event, replay, print: (text: string) => say(`\n\n${codeBlock(text)}\n`) };
}
