/**
 * MessageStore: where do messages go, and what if they are too long?
 *
 * History only grows. A message is written to the log as it is added and never changed, which is all that crash
 * safety, resume and the provider's cache need. Even compression changes nothing: it starts a new log.
 */
import { AgentError } from "../errors/agent-error.ts";
import { messageOf } from "../errors/causes.ts";
import { windowNamedIn } from "../errors/diagnose.ts";
import { addUsage, type Emit, type Usage } from "../events.ts";
import type { Reply } from "../llm-client/reply.ts";
import { type Message, noteMessage, type Said } from "../messages.ts";
import type { Note, State } from "../seam/session.ts";
import { stateOver } from "../seam/state.ts";
import { type Log, replay } from "../sessions/records.ts";
import { compress, type Goal } from "./compress.ts";
import { sizeOf } from "./size.ts";

interface Parts {
  log: Log;
  /** Notes that wait for the next model call. */
  inbox: Note[];
  /** The model in use. Its window is corrected when the provider names a smaller one. */
  model(): { contextWindow: number };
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
  /** The size of the system prompt and the tool schemas, which every request carries too. */
  overhead = 0;
  private turn: Message[] = [];
  private size: number;
  /** Real tokens for each estimated one, from the provider's last count. */
  private scale = 1;
  /** After a compression that did not help, the size to reach before trying again. */
  private restUntil = 0;

  constructor(private readonly parts: Parts) {
    const { messages, values, usage } = replay(parts.log.records);
    this.messages = messages;
    this.size = sizeOf(messages);
    this.usage = usage;
    this.state = stateOver(values, (key, value) => parts.log.append({ type: "state", key, value }));
  }

  // #region store
  add(message: Message | undefined): void {
    if (!message) return;
    this.parts.log.append({ type: "message", message });
    this.messages.push(message);
    this.turn.push(message);
    this.size += sizeOf([message]);
    if (message.role === "assistant") this.parts.emit({ type: "reply", message });
  }

  /** Makes a request with a history that fits: compressed ahead of time, or after the provider has refused it. */
  async send(request: (history: Message[]) => Promise<Reply>, signal: AbortSignal): Promise<Reply> {
    this.deliverNotes();
    if (this.tokens > Math.max(this.threshold, this.restUntil)) await this.compress("threshold", signal);

    for (let overflows = 0; ; overflows++) {
      try {
        return await request(this.messages);
      } catch (error) {
        if (!(error instanceof AgentError) || error.kind !== "context" || overflows === MAX_OVERFLOWS) throw error;
        const model = this.parts.model();
        model.contextWindow = Math.min(model.contextWindow, windowNamedIn(error.why) ?? model.contextWindow);
        if (!(await this.compress("overflow", signal)) && !signal.aborted) throw error;
      }
    }
  }
  // #endregion store

  /** Returns the list in which the turn's messages collect. Notes go first, so the user has the last word. */
  beginTurn(message: Said): Message[] {
    this.deliverNotes();
    this.turn = [];
    this.add(message);
    return this.turn;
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
    if (!background) this.scale = Math.max(1, usage.input / (this.overhead + this.size));
  }

  /** An estimate of the next request. */
  get tokens(): number {
    return Math.round((this.overhead + this.size) * this.scale);
  }

  /** Says whether history changed. If the summary fails, it is left as it was. */
  async compress(reason: Goal["reason"], signal: AbortSignal): Promise<boolean> {
    const { log, model, ask, emit } = this.parts;
    const before = this.tokens;
    const room = Math.min(this.threshold, before) / this.scale - this.overhead;
    const window =
      (reason === "overflow" ? Math.min(before, model().contextWindow) : model().contextWindow) / this.scale;
    const warn = (error: unknown): void => {
      if (!signal.aborted)
        emit({ type: "notice", text: `History could not be summarised. Nothing is lost. ${messageOf(error)}` });
    };

    const shorter = await compress(this.messages, { reason, room, window }, (prompt) => ask(prompt, signal), warn);
    if (shorter) {
      log.continueWith(shorter.messages);
      this.messages = shorter.messages;
      this.size = sizeOf(shorter.messages);
      emit({ type: "compress", before, after: this.tokens, summarised: shorter.summarised });
    }
    this.restUntil = this.tokens * 1.2;
    return shorter !== undefined;
  }

  private get threshold(): number {
    return this.parts.model().contextWindow * this.parts.compressAt;
  }
}
