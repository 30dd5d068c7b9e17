/** Stores each turn as lines that can be searched. */
import { randomUUID } from "node:crypto";
import type { Message, Turn } from "@mini-hermes/five-module/layer";
import { maskSecrets } from "@mini-hermes/memory-rules/parts";
import { findPartitions } from "../search/partitions.ts";
import { embedNewEntries } from "../search/semantic.ts";
import { appendLines, type NewLine } from "../store/transcripts.ts";
import type { SessionMemory } from "./session-memory.ts";

/** Up to 600 characters. A piece ends at a line break if it can, or else at the end of a sentence or of a word. */
const PIECE = /[\s\S]{1,600}(?:\n|$)|[\s\S]{1,600}(?:[.!?] |[。！？])|[\s\S]{1,600}\s|[\s\S]{1,600}/gu;
const MAX_LENGTH = { user: 50_000, assistant: 50_000, tool: 8000 };
/** Text that comes with a tool call and is shorter than this only announces the call. Longer text may hold a finding. */
const MAX_ANNOUNCEMENT_LENGTH = 200;

export async function recordTurn({ index, session, userId, now }: SessionMemory, turn: Turn): Promise<void> {
  const at = now();
  const messages = withoutRecalledText(turn.messages);
  const shared = messages
    .filter((message) => !isForThisSessionOnly(message))
    .flatMap((message) => toLines(message, at));
  const local = messages.filter(isForThisSessionOnly).flatMap((message) => toLines(message, at));

  await appendLines(index, { userId, kind: "lines", project: session.root }, session.id, shared);
  if (local.length) await appendLines(index, { userId, kind: "results", project: session.id }, session.id, local);
}

/** Embeds the project's new facts and lines. Tool results are never embedded, because they are many and may be private. */
export async function embedNewText({ index, session, userId }: SessionMemory, signal: AbortSignal): Promise<void> {
  await embedNewEntries(index, await findPartitions(index.db, userId, "facts", ["", session.root]), signal);
  await embedNewEntries(index, await findPartitions(index.db, userId, "lines", [session.root]), signal);
}

/** Notes and the results of the `recall` tool are left out. Storing them would copy old text into every new session. */
function withoutRecalledText(messages: Message[]): Message[] {
  const calls = messages.flatMap((message) => (message.role === "assistant" && message.tool_calls) || []);
  const recallIds = calls.filter((call) => call.function.name === "recall").map(({ id }) => id);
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
function toLines({ role, content }: Message, at: number): NewLine[] {
  const text = maskSecrets((content ?? "").slice(0, 2 * MAX_LENGTH[role])).slice(0, MAX_LENGTH[role]);
  const pieces = (text.match(PIECE) ?? []).map((piece) => piece.trim()).filter(Boolean);
  return pieces.map((piece) => ({ id: randomUUID(), speaker: role, text: piece, at }));
}
