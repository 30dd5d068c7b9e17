/** One open session: its messages, state and token usage, which are stored as they change, and its waiting notes. */
import { randomUUID } from "node:crypto";
import { NO_USAGE, type Usage } from "../types/events.ts";
import type { Message, Note } from "../types/messages.ts";
import { createState, type State } from "../types/state.ts";
import { addSpending, memoryWriter, type RecordWriter, replay, type Spending, WAITING_CALLS } from "./records.ts";

const UNDELIVERED_NOTES = "undeliveredNotes";

export class SessionLog {
  messages: Message[];
  /** Over the whole session, including child agents and calls outside history. */
  spent: Spending;
  readonly state: State;
  private metered: Spending = { usage: NO_USAGE };

  constructor(
    readonly writer: RecordWriter = memoryWriter(randomUUID()),
    /** These notes join history before the next model call. */
    readonly waitingNotes: Note[] = [],
  ) {
    const { messages, values, spent } = replay(writer.records);
    this.messages = messages;
    this.spent = spent;
    this.state = createState(values, (key, value) => writer.append({ type: "state", key, value }));
    waitingNotes.push(...(this.state.get<Note[]>(UNDELIVERED_NOTES) ?? []));
    this.state.set(UNDELIVERED_NOTES, undefined);
  }

  append(message: Message): void {
    this.writer.append({ type: "message", message });
    this.messages.push(message);
  }

  /** Starts a new history with these messages. A stored session keeps the old one on disk. */
  continueWith(messages: Message[]): void {
    this.writer.continueWith(messages);
    this.messages = messages;
  }

  /** An arrow function, so that it can be passed as a callback. */
  readonly addUsage = (usage: Usage, cost?: number): void => {
    this.spent = addSpending(this.spent, { usage, cost });
    this.metered = addSpending(this.metered, { usage, cost });
    this.writer.append({ type: "usage", usage, cost });
  };

  /** Returns a function that tells what has been spent since this call. Only the latest one is kept up to date. */
  readonly startMeter = (): (() => Spending) => {
    this.metered = { usage: NO_USAGE };
    return () => this.metered;
  };

  addNote(note: Note): void {
    this.waitingNotes.push(note);
  }

  /** Providers allow nothing between a call and its result, so notes are held back while a call waits. */
  takeNotes(): Note[] {
    return this.state.get<unknown[]>(WAITING_CALLS)?.length ? [] : this.waitingNotes.splice(0);
  }

  hasNote(origin: string): boolean {
    return [...this.waitingNotes, ...this.messages].some((each) => "origin" in each && each.origin === origin);
  }

  close(): Promise<void> {
    if (this.waitingNotes.length) this.state.set(UNDELIVERED_NOTES, this.waitingNotes.splice(0));
    return this.writer.close();
  }
}
