/**
 * MessageStore: where do messages go, and what happens when there are too many?
 *
 * History only grows. Each message is written to the session's log when it is added, and is never changed. So a crash
 * loses nothing, a session can be resumed, and each request starts like the last one, which is what a provider's
 * prompt cache needs. Compression does not edit the log either: it starts a new one with fewer messages.
 */
import { isContextOverflow, messageOf } from "./base/errors.ts";
import { compressHistory } from "./compress.ts";
import { SessionLog } from "./history/session-log.ts";
import { type CompressionReason, TokenEstimate } from "./history/token-estimate.ts";
import type { Emit } from "./types/events.ts";
import {
  isFromUser,
  type Message,
  type Note,
  noteMessage,
  READ_THE_NOTES,
  type Reply,
  type StoredUserMessage,
} from "./types/messages.ts";

export interface MessageStoreOptions {
  /** How many tokens the model can read at once. Give a function if the model can change. Default: 128,000. */
  contextWindow?: number | (() => number | undefined);
  /** The share of the context window at which history is compressed. Default: 0.7. */
  compressAt?: number;
  /** Asks a model for a summary. Without it, compression can only remove old tool results. */
  ask?(prompt: string, signal: AbortSignal): Promise<string>;
  /** What every request holds besides history, which is the system prompt and the tool definitions. */
  overhead?: unknown[];
  /** Default: a log that is kept in memory. */
  log?: SessionLog;
  onEvent?: Emit;
}

const MAX_OVERFLOWS = 3;

export class MessageStore {
  /** The messages of the present turn. We keep a second list because history may be compressed during the turn. */
  turnMessages: Message[] = [];
  readonly tokenEstimate: TokenEstimate;
  private readonly log: SessionLog;

  constructor(private readonly options: MessageStoreOptions = {}) {
    this.log = options.log ?? new SessionLog();
    this.tokenEstimate = new TokenEstimate(this.log.messages, options);
  }

  get messages(): Message[] {
    return this.log.messages;
  }

  /** Waiting notes go in first, so that the user's message is the last thing that the model reads. */
  beginTurn(message: StoredUserMessage): void {
    this.deliverNotes();
    this.turnMessages = [];
    this.add(message);
  }

  /** Finds the last turn's messages in history again, because another process may have started that turn. */
  reopenTurn(): Message[] {
    const opensTurn = (message: Message): boolean => isFromUser(message) || message.content === READ_THE_NOTES.content;
    this.turnMessages = this.messages.slice(Math.max(0, this.messages.findLastIndex(opensTurn)));
    return this.turnMessages;
  }

  // #region store
  add(message: Message): void {
    this.log.append(message);
    this.turnMessages.push(message);
    this.tokenEstimate.add(message);
    if (message.role === "assistant") this.options.onEvent?.({ type: "reply", message });
  }

  /** Calls the model with a history that fits in its context window. */
  async send(callModel: (history: Message[]) => Promise<Reply>, signal: AbortSignal): Promise<Reply> {
    this.deliverNotes();
    if (this.tokenEstimate.isOverThreshold()) await this.compress("threshold", signal);

    // Our estimate can be too low. If the provider says that the request is too long, we compress and try again.
    for (let overflows = 0; ; overflows++) {
      try {
        const reply = await callModel(this.messages);
        // The provider's own count of tokens is exact, so we correct our estimate with it.
        if (reply.usage) this.tokenEstimate.correct(reply.usage.input);
        return reply;
      } catch (error) {
        if (!isContextOverflow(error) || overflows === MAX_OVERFLOWS) throw error;
        const isShorter = await this.compress("overflow", signal);
        // After an interrupt we don't throw. The next `callModel` returns an interrupted reply at once.
        if (!isShorter && !signal.aborted) throw error;
      }
    }
  }
  // #endregion store

  /** A note waits until the next model call, because providers allow nothing between a tool call and its result. */
  addNotes(notes: Note[]): void {
    for (const note of notes) this.log.addNote(note);
  }

  deliverNotes(): void {
    for (const note of this.log.takeNotes()) {
      this.add(noteMessage(note));
      this.options.onEvent?.({ type: "note", origin: note.origin, text: note.text });
    }
  }

  // #region compress
  /** Removes old tool results, and summarises old messages if that is not enough. Returns whether history changed. */
  async compress(reason: CompressionReason, signal: AbortSignal, focus?: string): Promise<boolean> {
    const { ask, onEvent } = this.options;
    const before = this.tokenEstimate.tokens();
    const shorter = await compressHistory(this.messages, this.tokenEstimate.target(reason), {
      ask: ask && ((prompt) => ask(focus ? `${prompt}\n\nKeep in most detail: ${focus}` : prompt, signal)),
      onSummaryError(error) {
        const text = `History could not be summarised. Nothing is lost. ${messageOf(error)}`;
        if (!signal.aborted) onEvent?.({ type: "notice", text });
      },
    });
    this.tokenEstimate.restart(shorter?.messages ?? this.messages);
    if (!shorter) return false;

    this.log.continueWith(shorter.messages);
    onEvent?.({ type: "compress", before, after: this.tokenEstimate.tokens(), summarised: shorter.summarised });
    return true;
  }
  // #endregion compress
}
