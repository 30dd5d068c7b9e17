/** What the stepper says of each event. */
import type { Frame } from "../../scripts/site/frames.ts";

export function describeFrame({ events }: Frame): { says: string; text?: string } {
  const [event] = events;
  switch (event?.type) {
    case "open":
      return { says: `A session opens, with ${event.prompt.length} prompt blocks and ${event.tools.length} tools.` };
    case "turn_start":
      return { says: "A turn begins with this message.", text: event.input };
    case "request":
      return { says: `The model is sent every message: ${event.kept} sent before, and ${event.messages.length} new.` };
    case "text":
    case "reasoning":
      return {
        says: `The ${event.type} streams in${events.length > 1 ? `, in ${events.length} pieces` : ""}.`,
        text: events.map((each) => ("text" in each ? each.text : "")).join(""),
      };
    case "retry":
      return { says: "The attempt failed, and another follows.", text: event.reason };
    case "usage":
      return {
        says: event.background ? "A model call outside history is counted." : "The call's tokens are counted.",
        text: `${event.usage.input} in (${event.usage.cached} cached), ${event.usage.output} out, by the scripted model's estimate`,
      };
    case "reply":
      return { says: "The scripted model's reply joins the history.", text: wording(event.message) };
    case "tool_start":
      return { says: `A call to ${event.name} begins.`, text: JSON.stringify(event.args) };
    case "tool_progress":
      return { says: `${event.name} reports progress.`, text: event.line };
    case "tool_end":
      return { says: `The call to ${event.name} ends: ${event.outcome}. The model will read this.`, text: event.text };
    case "note":
      return { says: `A note from ${event.origin} joins the history.`, text: event.text };
    case "notice":
      return { says: "The person is told something. The model is not.", text: event.text };
    case "compress":
      return { says: `History shrinks from about ${event.before} tokens to ${event.after}.` };
    case "turn_end":
      return { says: `The turn ends: ${event.stopReason}.`, text: event.text };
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
