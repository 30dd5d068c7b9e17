/** Stores each turn as lines that can be searched. */
import { randomUUID } from "node:crypto";
import type { Message, Turn } from "@mini-hermes/five-module/layer";
import { hideCredentials } from "@mini-hermes/memory-rules/parts";
import { appendLines, type NewLine } from "../store/transcripts.ts";
import type { SessionMemory } from "./session-memory.ts";

/** Up to 600 characters. A piece ends at a line break if it can, or else at the end of a sentence or of a word. */
const PIECE = /[\s\S]{1,600}(?:\n|$)|[\s\S]{1,600}(?:[.!?] |[。！？])|[\s\S]{1,600}\s|[\s\S]{1,600}/gu;
const MAX_LENGTH = { user: 50_000, assistant: 50_000, tool: 8000 };
/** Text that comes with a tool call and is shorter than this only announces the call. Longer text may hold a finding. */
const MAX_ANNOUNCEMENT_LENGTH = 200;

export async function recordTurn(memory: SessionMemory, turn: Turn): Promise<void> {
  const { index, session, userId, project = "" } = memory;
  // "Forget that I live in Oslo" would bring the fact back.
  if (callsTo("forget", turn.messages).length) return;

  const at = memory.now();
  const messages = withoutRecalledText(turn.messages);
  const linesOf = (isLocal: boolean): NewLine[] =>
    messages.filter((each) => isForThisSessionOnly(each) === isLocal).flatMap((each) => toLines(each, turn.input, at));
  const local = linesOf(true);

  await appendLines(index, { userId, kind: "lines", project }, session.id, linesOf(false));
  if (local.length) await appendLines(index, { userId, kind: "results", project: session.id }, session.id, local);
}

function callsTo(tool: string, messages: Message[]): string[] {
  const calls = messages.flatMap((message) => (message.role === "assistant" && message.tool_calls) || []);
  return calls.filter((call) => call.function.name === tool).map(({ id }) => id);
}

/** Notes and the results of the `recall` tool are left out. Storing them would copy old text into every new session. */
function withoutRecalledText(messages: Message[]): Message[] {
  const recallIds = callsTo("recall", messages);
  return messages.filter((message) => {
    if (message.role === "tool") return !recallIds.includes(message.tool_call_id);
    return message.role === "assistant" || !message.origin;
  });
}

/**
 * A tool result stays with its session, because a file that one session could read may be hidden from the next.
 * So does "I'll look at the parser first" before a tool call, because it is of no use later.
 */
function isForThisSessionOnly(message: Message): boolean {
  if (message.role !== "assistant") return message.role === "tool";
  return Boolean(message.tool_calls?.length) && (message.content ?? "").length < MAX_ANNOUNCEMENT_LENGTH;
}

/** A long message is split, so a match recalls one paragraph. Masking comes first, so that no key is cut in two. */
function toLines({ role, content }: Message, input: string, at: number): NewLine[] {
  const whole = (content ?? "").slice(0, 2 * MAX_LENGTH[role]);
  // An answer may repeat a password from the user's message.
  const text = hideCredentials(whole, `${input.slice(0, MAX_LENGTH.user)}\n${whole}`).slice(0, MAX_LENGTH[role]);
  const pieces = (text.match(PIECE) ?? []).map((piece) => piece.trim()).filter(Boolean);
  return pieces.map((piece) => ({ id: randomUUID(), speaker: role, text: piece, at }));
}
