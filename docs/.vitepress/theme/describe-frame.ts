/** What the stepper says of each event. */
import type { Frame } from "../../scripts/site/frames.ts";
import type { Text } from "./text/en.ts";

export function describeFrame({ events }: Frame, say: Text["events"]): { says: string; text?: string } {
  const [event] = events;
  switch (event?.type) {
    case "open":
      return { says: say.open(event.prompt.length, event.tools.length) };
    case "turn_start":
      return { says: event.resumed ? say.turnResumed : say.turnStart, text: event.input };
    case "request":
      return { says: say.request(event.kept, event.messages.length) };
    case "text":
    case "reasoning":
      return {
        says: say[event.type](events.length),
        text: events.map((each) => ("text" in each ? each.text : "")).join(""),
      };
    case "retry":
      return { says: say.retry, text: event.reason };
    case "usage":
      return {
        says: event.background ? say.backgroundUsage : say.usage,
        text: say.tokens(event.usage.input, event.usage.cached, event.usage.output),
      };
    case "reply":
      return { says: say.reply, text: wording(event.message) };
    case "discard":
      return { says: say.discard };
    case "tool_start":
      return { says: say.toolStart(event.name), text: JSON.stringify(event.args) };
    case "tool_progress":
      return { says: say.toolProgress(event.name), text: event.line };
    case "tool_end":
      if (event.outcome === "waiting") return { says: say.toolWaits(event.name) };
      if (event.deniedBy) return { says: say.denied(event.name, event.deniedBy), text: event.text };
      return { says: say.toolEnd(event.name, event.outcome), text: event.text };
    case "note":
      return { says: say.note(event.origin), text: event.text };
    case "note_waiting":
      return { says: say.noteWaiting(event.origin) };
    case "notice":
      return { says: say.notice, text: event.text };
    case "compress":
      return { says: say.compress(event.before, event.after) };
    case "turn_end":
      return { says: say.turnEnd(event.stopReason), text: event.text };
    default:
      return { says: "" };
  }
}

interface Worded {
  content: string | null;
  tool_calls?: { function: { name: string; arguments: string } }[];
}

export function wording({ content, tool_calls: calls = [] }: Worded): string {
  return [content, ...calls.map((call) => `${call.function.name}(${call.function.arguments})`)]
    .filter(Boolean)
    .join("\n");
}
