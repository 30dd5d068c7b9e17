/** A session is a list of records. Its messages, state and usage are what you get by playing them in order. */
import { addUsage, NO_USAGE, type Usage } from "../events.ts";
import type { Message } from "../messages.ts";
import { type Folder, temporaryFolder } from "../seam/places.ts";

export type LogRecord =
  | { type: "message"; message: Message }
  | { type: "state"; key: string; value?: unknown }
  | { type: "usage"; usage: Usage };

/** Where one open session's records go: to a file, or nowhere. */
export interface Log {
  id: string;
  records: LogRecord[];
  folder: Folder;
  append(record: LogRecord): void;
  /** Starts a new list with these messages, and with the state and usage so far. */
  continueWith(messages: Message[]): void;
  close(): void;
}

export function replay(records: LogRecord[]): { messages: Message[]; values: Map<string, unknown>; usage: Usage } {
  const messages: Message[] = [];
  const values = new Map<string, unknown>();
  let usage = NO_USAGE;
  for (const record of records) {
    if (record.type === "message") messages.push(record.message);
    else if (record.type === "usage") usage = addUsage(usage, record.usage);
    else if (record.value === undefined) values.delete(record.key);
    else values.set(record.key, record.value);
  }
  return { messages, values, usage };
}

export function continuation(records: LogRecord[], messages: Message[]): LogRecord[] {
  const { values, usage } = replay(records);
  return [
    { type: "usage", usage },
    ...[...values].map(([key, value]): LogRecord => ({ type: "state", key, value })),
    ...messages.map((message): LogRecord => ({ type: "message", message })),
  ];
}

/** The first `count` messages and the state as it then was. A call takes its results with it. */
export function recordsUpTo(records: LogRecord[], count: number): LogRecord[] {
  let seen = 0;
  const end = records.findIndex(
    (record) => record.type === "message" && ++seen > count && record.message.role !== "tool",
  );
  return records.slice(0, end < 0 ? undefined : end).filter((record) => record.type !== "usage");
}

export function memoryLog(id: string, records: LogRecord[] = []): Log {
  const log: Log = {
    id,
    records,
    folder: temporaryFolder(),
    append: (record) => void log.records.push(record),
    continueWith(messages) {
      log.records = continuation(log.records, messages);
    },
    close: () => log.folder.tidy(),
  };
  return log;
}
