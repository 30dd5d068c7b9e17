/** One open session: its messages, state and token usage, which are stored as they change, and its waiting notes. */
import { randomUUID } from "node:crypto";
import { addUsage, type Usage } from "../types/events.ts";
import type { Message, Note } from "../types/messages.ts";
import { createState, type State } from "../types/state.ts";
import { memoryWriter, type RecordWriter, replay } from "./records.ts";

export class SessionLog {
  messages: Message[];
  /** Over the whole session, including child agents and calls outside history. */
  usage: Usage;
  readonly state: State;

  constructor(
    readonly writer: RecordWriter = memoryWriter(randomUUID()),
    /** These notes join history before the next model call. */
    readonly waitingNotes: Note[] = [],
  ) {
    const { messages, values, usage } = replay(writer.records);
    this.messages = messages;
    this.usage = usage;
    this.state = createState(values, (key, value) => writer.append({ type: "state", key, value }));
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

  addUsage(usage: Usage): void {
    this.usage = addUsage(this.usage, usage);
    this.writer.append({ type: "usage", usage });
  }

  addNote(note: Note): void {
    this.waitingNotes.push(note);
  }

  takeNotes(): Note[] {
    return this.waitingNotes.splice(0);
  }

  hasNote(origin: string): boolean {
    return [...this.waitingNotes, ...this.messages].some((each) => "origin" in each && each.origin === origin);
  }
}
