/**
 * MessageStore: where do messages go, and what if they are too long?
 *
 * History only grows. A message is written to the log as it is added and never changed, which is all that crash
 * safety, resume and the provider's cache need. Even compression changes nothing: it starts a new log.
 */
import { isOverflow } from "../errors/agent-error.ts";
import { messageOf } from "../errors/causes.ts";
import { addUsage, type Emit, type Usage } from "../events.ts";
import type { Reply } from "../llm-client/reply.ts";
import { type Message, noteMessage, type Said } from "../messages.ts";
import type { Note, State } from "../seam/session.ts";
import { stateOver } from "../seam/state.ts";
import { type Log, replay } from "../sessions/records.ts";
import { compress, type Goal } from "./compress.ts";
import { type Gauge, gauge } from "./gauge.ts";

interface Parts {
  log: Log;
  /** Notes that wait for the next model call. */
  inbox: Note[];
  contextWindow(): number;
  compressAt: number;
  ask(prompt: string, signal: AbortSignal): Promise<string>;
  mask(text: string): string;
  emit: Emit;
}

const MAX_OVERFLOWS = 3;

export class MessageStore {
  readonly state: State;
  messages: Message[];
  usage: Usage;
  readonly gauge: Gauge;
  /** The present turn's messages. History will not do for that, as it may be compressed in mid-turn. */
  turn: Message[] = [];

  constructor(private readonly parts: Parts) {
    const { messages, values, usage } = replay(parts.log.records);
    this.messages = messages;
    this.usage = usage;
    this.state = stateOver(values, (key, value) => parts.log.append({ type: "state", key, value }));
    this.gauge = gauge(messages, parts.contextWindow, parts.compressAt);
  }

  // #region store
  add(message: Message | undefined): void {
    if (!message) return;
    this.parts.log.append({ type: "message", message });
    this.messages.push(message);
    this.turn.push(message);
    this.gauge.add(message);
    if (message.role === "assistant") this.parts.emit({ type: "reply", message });
  }

  /** Makes a request with a history that fits: compressed ahead of time, or after the provider has refused it. */
  async send(request: (history: Message[]) => Promise<Reply>, signal: AbortSignal): Promise<Reply> {
    this.deliverNotes();
    if (this.gauge.isFull()) await this.compress("threshold", signal);

    for (let overflows = 0; ; overflows++) {
      try {
        return await request(this.messages);
      } catch (error) {
        if (!isOverflow(error) || overflows === MAX_OVERFLOWS) throw error;
        if (!(await this.compress("overflow", signal)) && !signal.aborted) throw error;
      }
    }
  }
  // #endregion store

  /** Notes go first, so the user has the last word. */
  beginTurn(message: Said): void {
    this.deliverNotes();
    this.turn = [];
    this.add(message);
  }

  /** Notes wait in the inbox because nothing may come between a call and its result. */
  deliverNotes(): void {
    const { inbox, mask, emit } = this.parts;
    for (const note of inbox.splice(0)) {
      const text = mask(note.text);
      this.add(noteMessage({ ...note, text }));
      emit({ type: "note", origin: note.origin, text });
    }
  }

  hasNote(origin: string): boolean {
    return [...this.parts.inbox, ...this.messages].some((each) => "origin" in each && each.origin === origin);
  }

  count(usage: Usage, background: boolean): void {
    this.usage = addUsage(this.usage, usage);
    this.parts.log.append({ type: "usage", usage });
    if (!background) this.gauge.correct(usage.input);
  }

  /** Says whether history changed. If the summary fails, it is left as it was. */
  async compress(reason: Goal["reason"], signal: AbortSignal): Promise<boolean> {
    const { log, ask, emit } = this.parts;
    const warn = (error: unknown): void => {
      const text = `History could not be summarised. Nothing is lost. ${messageOf(error)}`;
      if (!signal.aborted) emit({ type: "notice", text });
    };
    const before = this.gauge.tokens();
    const shorter = await compress(this.messages, this.gauge.goal(reason), (prompt) => ask(prompt, signal), warn);
    this.gauge.restart(shorter?.messages ?? this.messages);
    if (!shorter) return false;

    log.continueWith(shorter.messages);
    this.messages = shorter.messages;
    emit({ type: "compress", before, after: this.gauge.tokens(), summarised: shorter.summarised });
    return true;
  }
}
