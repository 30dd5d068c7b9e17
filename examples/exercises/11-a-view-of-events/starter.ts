/**
 * Exercise 11. Write another view of the events.
 *
 * `mini-hermes --json` prints one event a line, and last a line of the type "result". Sum up such a run for a CI log.
 * The events are listed in packages/five-module/src/types/events.ts.
 */
import type { AgentEvent } from "@mini-hermes/five-module";

export interface Summary {
  /** All that a screen would be left showing: the "text" events, without those that a "retry" took back. */
  shown: string;
  /** The name of each tool call that was denied, in order. */
  denied: string[];
}

export function summarise(stdout: string): Summary {
  const lines = stdout.split("\n").filter(Boolean);
  const events: (AgentEvent | { type: "result" })[] = lines.map((line) => JSON.parse(line));
  return { shown: events.map((event) => (event.type === "text" ? event.text : "")).join(""), denied: [] };
}
