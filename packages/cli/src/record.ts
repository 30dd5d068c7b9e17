/** What only the events know, since history does not store it: what each step cost, and how long each call took. */
import type { AgentEvent, Message, Usage } from "@mini-hermes/five-module";
import { duration, usageText } from "./output/style.ts";

export interface StepCost {
  model: string;
  ms: number;
  usage?: Usage;
  /** Why earlier attempts failed. */
  retries: string[];
}

export interface EventRecord {
  sessionId: string | undefined;
  /** How many turns have begun. */
  turns: number;
  steps: WeakMap<Message, StepCost>;
  /** Milliseconds, by the call's id. */
  calls: Map<string, number>;
  add(event: AgentEvent): void;
  /** By the latest turn. A turn that fails returns no result to read this from. */
  spent(): { steps: number; usage: Usage };
}

export function eventRecord(): EventRecord {
  let step: StepCost = { model: "", ms: 0, retries: [] };
  let started = 0;
  let spent = nothing();

  const record: EventRecord = {
    sessionId: undefined,
    turns: 0,
    steps: new WeakMap(),
    calls: new Map(),
    spent: () => spent,
    add(event) {
      if (event.type === "open") record.sessionId = event.sessionId;
      if (event.type === "turn_start") {
        record.turns += 1;
        spent = nothing();
      }
      if (event.type === "tool_end") record.calls.set(event.id, event.ms);
      if (event.type === "retry") step.retries.push(event.reason);
      if (event.type === "request") {
        step = { model: event.model, ms: 0, retries: [] };
        started = performance.now();
      }
      if (event.type === "usage") {
        if (!event.background) step.usage = event.usage;
        for (const part of ["input", "output", "cached"] as const) spent.usage[part] += event.usage[part];
      }
      if (event.type === "reply") {
        spent.steps += 1;
        record.steps.set(event.message, { ...step, ms: Math.round(performance.now() - started) });
      }
    },
  };
  return record;
}

const nothing = () => ({ steps: 0, usage: { input: 0, output: 0, cached: 0 } });

export function costText({ model, ms, usage }: StepCost): string {
  return [model, duration(ms), ...(usage ? [usageText(usage)] : [])].join(" · ");
}
