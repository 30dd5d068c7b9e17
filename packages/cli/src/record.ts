/** Keeps the facts that only events carry and history does not store, such as how long each call took. */
import type { AgentEvent, Message } from "@mini-hermes/five-module";
import { duration, usageText } from "./output/style.ts";

export class EventRecord {
  sessionId: string | undefined;
  /** How many turns have started. */
  turnCount = 0;
  /** The model calls and tokens of the latest turn, which `turn_end` gives even if the turn throws. */
  lastTurn = { steps: 0, usage: { input: 0, output: 0, cached: 0 } };
  /** A note that should wake the agent, such as the result of a job, has not been sent to the model yet. */
  isNoteWaiting = false;
  /** For each reply: the model, the time and the tokens on one line, and why each earlier attempt failed. */
  readonly modelCalls = new WeakMap<Message, { summary: string; retries: string[] }>();
  /** For each tool call's id, its time, such as "(12 ms)". */
  readonly toolTimes = new Map<string, string>();
  private request = { model: "", sentAt: 0, usage: "", retries: [] as string[] };

  add(event: AgentEvent): void {
    if (event.type === "open") this.sessionId = event.sessionId;
    if (event.type === "note_waiting") this.isNoteWaiting = true;
    if (event.type === "note" || event.type === "open") this.isNoteWaiting = false;
    if (event.type === "turn_start") this.turnCount += 1;
    if (event.type === "turn_end") {
      this.lastTurn = { steps: event.steps, usage: event.usage };
      // The user has just stopped the agent, so a note that was already waiting must not start it again.
      if (event.stopReason === "interrupted") this.isNoteWaiting = false;
    }

    if (event.type === "request") this.request = { model: event.model, sentAt: Date.now(), usage: "", retries: [] };
    if (event.type === "retry") this.request.retries.push(event.reason);
    if (event.type === "usage" && !event.background) this.request.usage = usageText(event.usage);
    if (event.type === "reply") {
      const { model, sentAt, usage, retries } = this.request;
      const summary = [model, duration(Date.now() - sentAt), usage].filter(Boolean).join(" · ");
      this.modelCalls.set(event.message, { summary, retries });
    }
    if (event.type === "tool_end") this.toolTimes.set(event.id, `(${duration(event.ms)})`);
  }
}
