/**
 * A provider refuses a history in which a call has no result, or a result no call, and it refuses it for ever.
 * A crash leaves exactly that, so every log is repaired as it is read. The same log always gives the same repair.
 */
import type { Answered } from "../messages.ts";
import type { LogRecord } from "../sessions/records.ts";
import { storableArguments } from "../tool-runner/arguments.ts";

export const INTERRUPTED_CALL =
  "This call was interrupted before it gave a result. It may have run in part, so check before you repeat it.";

// #region repair
export function repair(records: LogRecord[]): LogRecord[] {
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

/** Mends the arguments in place, and says whether the message holds anything at all. */
function isSendable({ content, tool_calls: calls = [] }: Answered): boolean {
  for (const call of calls) call.function.arguments = storableArguments(call.function.arguments);
  return Boolean(content) || calls.length > 0;
}
