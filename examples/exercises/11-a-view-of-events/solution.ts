/** Write another view of the events. Streamed text is a draft until the next request starts. */
import type { AgentEvent } from "@mini-hermes/five-module";

export interface Summary {
  shown: string;
  denied: string[];
}

export function summarise(stdout: string): Summary {
  const lines = stdout.split("\n").filter(Boolean);
  const events: (AgentEvent | { type: "result" })[] = lines.map((line) => JSON.parse(line));

  const summary: Summary = { shown: "", denied: [] };
  let settled = "";
  for (const event of events) {
    if (event.type === "request") settled = summary.shown;
    else if (event.type === "text") summary.shown += event.text;
    else if (event.type === "retry") summary.shown = settled;
    else if (event.type === "tool_end" && event.outcome === "denied") summary.denied.push(event.name);
  }
  return summary;
}
