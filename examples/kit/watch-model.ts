/** Step 1's loop emits no events. We wrap its model function, and make events from the messages that pass through. */
import type { Message, Model } from "@mini-hermes/core-loop";
import type { AgentEvent } from "@mini-hermes/five-module";
import { parsed } from "./transcript.ts";

export function watchModel(model: Model, emit: (event: AgentEvent) => void): Model {
  const names = new Map<string, string>();
  let kept = 0;

  return async (messages, tools) => {
    const history = messages.filter((message) => message.role !== "system");
    const added = history.slice(kept);
    added.forEach(announce);
    emit({ type: "request", model: "", kept, messages: added });
    kept = history.length;

    const reply = await model(messages, tools);
    emit({ type: "reply", message: reply });
    for (const { id, function: called } of reply.tool_calls ?? []) {
      names.set(id, called.name);
      emit({ type: "tool_start", id, name: called.name, args: parsed(called.arguments) });
    }
    return reply;
  };

  function announce(message: Message): void {
    if (message.role === "user") emit({ type: "turn_start", input: message.content });
    if (message.role !== "tool") return;
    const { tool_call_id: id, content: text } = message;
    const outcome = /^\w*Error: /.test(text) ? "error" : text.startsWith("DENIED") ? "denied" : "ok";
    emit({ type: "tool_end", id, name: names.get(id) ?? "", ms: 0, outcome, text });
  }
}
