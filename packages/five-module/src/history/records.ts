/** A session is a list of records. Its messages, state and usage are what you get by playing them in order. */

import { type Folder, temporaryFolder } from "../base/folders.ts";
import { storableArguments } from "../base/json.ts";
import { addUsage, NO_USAGE, type Usage } from "../types/events.ts";
import { INTERRUPTED_CALL, type Message, type StoredAssistantMessage } from "../types/messages.ts";

export type LogRecord =
  | { type: "message"; message: Message }
  | { type: "state"; key: string; value?: unknown }
  | ({ type: "usage" } & Spending);

/** Tokens, and their estimated cost in US dollars. The cost is missing if any of the tokens had no known price. */
export interface Spending {
  usage: Usage;
  cost?: number;
}

/** Where one open session's records go: to a file, or only to memory. */
export interface RecordWriter {
  id: string;
  records: LogRecord[];
  folder: Folder;
  append(record: LogRecord): void;
  /** Starts a new list with these messages, and with the state and usage so far. */
  continueWith(messages: Message[]): void;
  close(): void;
}

export function replay(records: LogRecord[]): { messages: Message[]; values: Map<string, unknown>; spent: Spending } {
  const messages: Message[] = [];
  const values = new Map<string, unknown>();
  let spent: Spending = { usage: NO_USAGE };
  for (const record of records) {
    if (record.type === "message") messages.push(record.message);
    else if (record.type === "usage") spent = addSpending(spent, record);
    else if (record.value === undefined) values.delete(record.key);
    else values.set(record.key, record.value);
  }
  return { messages, values, spent };
}

export function addSpending(a: Spending, b: Spending): Spending {
  const usage = addUsage(a.usage, b.usage);
  const parts = [a, b].filter((part) => part.usage.input + part.usage.output > 0);
  const isKnown = parts.length > 0 && parts.every((part) => typeof part.cost === "number");
  return isKnown ? { usage, cost: (a.cost ?? 0) + (b.cost ?? 0) } : { usage };
}

/** The records that a session starts again with after a compression. */
export function continuation(records: LogRecord[], messages: Message[]): LogRecord[] {
  const { values, spent } = replay(records);
  return [
    { type: "usage", ...spent },
    ...[...values].map(([key, value]): LogRecord => ({ type: "state", key, value })),
    ...messages.map((message): LogRecord => ({ type: "message", message })),
  ];
}

/** The first `count` messages, and the state at that point. If the last one has tool calls, their results are included. */
export function recordsUpTo(records: LogRecord[], count: number): LogRecord[] {
  let seen = 0;
  const end = records.findIndex(
    (record) => record.type === "message" && ++seen > count && record.message.role !== "tool",
  );
  return records.slice(0, end < 0 ? undefined : end).filter((record) => record.type !== "usage");
}

export function memoryWriter(id: string, records: LogRecord[] = []): RecordWriter {
  const writer: RecordWriter = {
    id,
    records,
    folder: temporaryFolder(),
    append: (record) => void writer.records.push(record),
    continueWith(messages) {
      writer.records = continuation(writer.records, messages);
    },
    close: () => writer.folder.cleanUp(),
  };
  return writer;
}

// #region repair
/**
 * Providers refuse a history in which a call has no result, or a result has no call. A crash can leave exactly that,
 * and the session could then never continue. So every stored session is repaired as it is read.
 */
export function repairRecords(records: LogRecord[]): LogRecord[] {
  const repaired: LogRecord[] = [];
  const open = new Set<string>();
  const answerOpenCalls = (): void => {
    for (const id of open) {
      repaired.push({ type: "message", message: { role: "tool", tool_call_id: id, content: INTERRUPTED_CALL } });
    }
    open.clear();
  };

  for (const record of records) {
    if (record.type !== "message") repaired.push(record);
    else if (record.message.role === "tool") {
      if (open.delete(record.message.tool_call_id)) repaired.push(record);
    } else {
      answerOpenCalls();
      const { message } = record;
      if (message.role === "user" || isSendable(message)) repaired.push(record);
      if (message.role === "assistant") for (const call of message.tool_calls ?? []) open.add(call.id);
    }
  }
  answerOpenCalls();
  return repaired;
}
// #endregion repair

/** Repairs the arguments in place, and says whether the message holds any text or call. */
function isSendable({ content, tool_calls: calls = [] }: StoredAssistantMessage): boolean {
  for (const call of calls) call.function.arguments = storableArguments(call.function.arguments);
  return Boolean(content) || calls.length > 0;
}
