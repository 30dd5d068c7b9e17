/** An agent's events as a transcript: who said what, and which tool ran. */
import type { AgentEvent } from "@mini-hermes/five-module";
import { translate } from "./language.ts";
import type { Colour, Screen } from "./screen.ts";

const RESULT_LINES = 6;
const OUTCOMES = { ok: "dim", error: "red", denied: "yellow", interrupted: "yellow", waiting: "yellow" } as const;

/** `speaker` labels the model's words, so that a scripted reply is never taken for a real one. */
export function transcript(screen: Screen, speaker: string, depth = 0): (event: AgentEvent) => void {
  const row = (label: string, text: string, colour: Colour, lines?: number): void =>
    screen.row(label, text, colour, { lines, depth });
  let printChild: ((event: AgentEvent) => void) | undefined;
  let partial = "";

  return (event) => {
    switch (event.type) {
      case "open":
        return screen.steady.id(event.sessionId, "session");
      case "turn_start":
        if (event.resumed) return;
        return row(depth ? "task" : "you", event.input, "cyan", RESULT_LINES);
      case "request":
        partial = "";
        return;
      case "text":
        partial += event.text;
        return;
      case "retry":
        if (partial) row("dropped", partial, "dim", RESULT_LINES);
        partial = "";
        return row("retry", event.reason, "yellow");
      case "reply":
        return event.message.content?.trim() ? row(speaker, event.message.content, "magenta") : undefined;
      case "tool_start":
        return row("calls", describeCall(event.name, event.args), "blue", 3);
      case "tool_end":
        return row(
          event.outcome === "ok" ? "result" : event.outcome,
          event.text,
          OUTCOMES[event.outcome],
          RESULT_LINES,
        );
      case "note":
        return row("note", `[${event.origin}] ${event.text}`, "dim", RESULT_LINES);
      case "notice":
        return row("notice", event.text, "yellow");
      case "compress":
        return row(
          "compress",
          event.summarised ? translate("Older turns became a summary.") : translate("Old results were pruned."),
          "yellow",
        );
      case "child":
        printChild ??= transcript(screen, speaker, depth + 1);
        screen.steady.id(event.id, "child");
        return printChild(event.event);
      case "turn_end":
        return event.stopReason === "done" ? undefined : row("stopped", event.stopReason, "yellow");
    }
  };
}

export function describeCall(name: string, given: unknown): string {
  const args = typeof given === "string" ? parsed(given) : given;
  if (typeof args !== "object" || !args) return `${name}(${args ?? ""})`;
  const pairs = Object.entries(args).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return `${name}(${pairs.join(", ")})`;
}

/** Arguments that are not JSON stay as the model wrote them. */
export function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}
