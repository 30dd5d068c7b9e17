/** A session is a list of records. Its messages, state and usage are what you get by playing them in order. */
import { cpSync, existsSync } from "node:fs";
import { sep } from "node:path";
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

/** The key of the state record that lists the calls which wait for approval. None of them has started. */
export const WAITING_CALLS = "waitingCalls";
const NOT_COPIED = "This call never ran here. It was waiting for approval when this session was copied from another.";

/** The records that a fork copies, and the folder that they refer to. */
export interface Parent {
  records: LogRecord[];
  folder?: string;
}

/** Where one open session's records go: to a file, to a database, or only to memory. */
export interface RecordWriter {
  id: string;
  records: LogRecord[];
  folder: Folder;
  append(record: LogRecord): void;
  /** Starts a new list with these messages, and with the state and usage so far. */
  continueWith(messages: Message[]): void;
  /** Finishes the writes that are under way. A store that writes in the background rejects here if they failed. */
  save(): Promise<void>;
  /** Stricter than `save`: resolves only if every record would survive a power cut, and the session is still ours. */
  flush(): Promise<void>;
  close(): Promise<void>;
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
  // A call that waits is not copied. Otherwise it could be approved, and run, once in each session.
  const kept = records.slice(0, end < 0 ? undefined : end).filter((each) => each.type !== "usage" && !isWaiting(each));
  return repairRecords(kept, NOT_COPIED);
}

/** Copies the parent's folder, and returns its records with their paths changed to the copy. */
export function firstRecords(parent: Parent | undefined, folder: () => string): LogRecord[] {
  const from = parent?.folder;
  if (!from || !existsSync(from)) return parent?.records ?? [];
  cpSync(from, folder(), { recursive: true });
  return parent.records.map((record) => JSON.parse(moveFolder(JSON.stringify(record), from, folder())));
}

/** History names files in the session's folder, such as a plan. When the folder moves, those paths must follow. */
export function moveFolder(json: string, from: string, to: string): string {
  const inJson = (folder: string): string => JSON.stringify(folder + sep).slice(1, -1);
  return json.split(inJson(from)).join(inJson(to));
}

export function memoryWriter(id: string, parent?: Parent): RecordWriter {
  const folder = temporaryFolder();
  const writer: RecordWriter = {
    id,
    records: firstRecords(parent, folder.path),
    folder,
    append: (record) => void writer.records.push(record),
    continueWith(messages) {
      writer.records = continuation(writer.records, messages);
    },
    async save() {},
    async flush() {},
    close: async () => folder.cleanUp(),
  };
  return writer;
}

// #region repair
/**
 * Providers refuse a history in which a call has no result, or a result has no call. A crash can leave exactly that,
 * and the session could then never continue. So every stored session is repaired as it is read.
 */
export function repairRecords(records: LogRecord[], content = INTERRUPTED_CALL): LogRecord[] {
  const repaired: LogRecord[] = [];
  const open = new Set<string>();
  const answerOpenCalls = (): void => {
    for (const id of open) repaired.push({ type: "message", message: { role: "tool", tool_call_id: id, content } });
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
  leaveWaitingCalls(repaired, open);
  answerOpenCalls();
  return repaired;
}
// #endregion repair

/** A call that waits for approval has no result yet, on purpose. One that already has a result no longer waits. */
function leaveWaitingCalls(records: LogRecord[], open: Set<string>): void {
  const listed = records.findLast(isWaiting)?.value;
  if (!Array.isArray(listed)) return;
  const value = listed.filter((call) => open.delete(call?.id));
  if (value.length < listed.length) records.push({ type: "state", key: WAITING_CALLS, value });
}

function isWaiting(record: LogRecord): record is Extract<LogRecord, { type: "state" }> {
  return record.type === "state" && record.key === WAITING_CALLS;
}

/** Repairs the arguments in place, and says whether the message holds any text or call. */
function isSendable({ content, tool_calls: calls = [] }: StoredAssistantMessage): boolean {
  for (const call of calls) call.function.arguments = storableArguments(call.function.arguments);
  return Boolean(content) || calls.length > 0;
}
