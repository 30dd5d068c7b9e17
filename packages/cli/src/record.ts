/** Keeps the facts that only events carry and history does not store, such as how long each call took. */
import type { AgentEvent, Message, Usage } from "@mini-hermes/five-module";

export interface ModelCallStats {
  model: string;
  ms: number;
  usage?: Usage;
  /** Why each earlier attempt failed. */
  retries: string[];
}

export interface EventRecord {
  sessionId: string | undefined;
  /** How many turns have started. */
  turnCount: number;
  /** The model calls and tokens of the latest turn. A turn that throws returns no result to read them from. */
  lastTurn: { steps: number; usage: Usage };
  /** A note that should wake the agent, such as the result of a job, has not been sent to the model yet. */
  isNoteWaiting: boolean;
  /** By the reply that the call produced. */
  modelCalls: WeakMap<Message, ModelCallStats>;
  /** By the tool call's id. */
  toolCalls: Map<string, { ms: number; failed: boolean }>;
  add(event: AgentEvent): void;
}

export function eventRecord(): EventRecord {
  let modelCall: ModelCallStats = { model: "", ms: 0, retries: [] };
  let requestedAt = 0;

  function add(event: AgentEvent): void {
    switch (event.type) {
      case "open":
        record.sessionId = event.sessionId;
        record.isNoteWaiting = false;
        break;
      case "note_waiting":
        record.isNoteWaiting = true;
        break;
      case "note":
        record.isNoteWaiting = false;
        break;
      case "turn_start":
        record.turnCount += 1;
        record.lastTurn = emptyTurn();
        break;
      case "turn_end":
        // The user has just stopped the agent, so a note that was already waiting must not start it again.
        if (event.stopReason === "interrupted") record.isNoteWaiting = false;
        break;
      case "request":
        modelCall = { model: event.model, ms: 0, retries: [] };
        requestedAt = performance.now();
        break;
      case "retry":
        modelCall.retries.push(event.reason);
        break;
      case "usage":
        if (!event.background) modelCall.usage = event.usage;
        for (const part of ["input", "output", "cached"] as const) record.lastTurn.usage[part] += event.usage[part];
        break;
      case "reply":
        record.lastTurn.steps += 1;
        record.modelCalls.set(event.message, { ...modelCall, ms: Math.round(performance.now() - requestedAt) });
        break;
      case "tool_end":
        record.toolCalls.set(event.id, { ms: event.ms, failed: event.outcome !== "ok" || Boolean(event.failed) });
        break;
    }
  }

  const record: EventRecord = {
    sessionId: undefined,
    turnCount: 0,
    lastTurn: emptyTurn(),
    isNoteWaiting: false,
    modelCalls: new WeakMap(),
    toolCalls: new Map(),
    add,
  };
  return record;
}

const emptyTurn = () => ({ steps: 0, usage: { input: 0, output: 0, cached: 0 } });
