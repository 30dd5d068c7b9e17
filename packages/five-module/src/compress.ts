/**
 * Makes history shorter in two passes. First we remove old tool results, because that needs no model and the tools can
 * be called again. If that is not enough, a summary replaces the old messages. Recent messages stay as they are.
 */
import { clip } from "@mini-hermes/core-loop/parts";
import { type Ask, summarise } from "./history/summary.ts";
import { BYTES_PER_TOKEN, type CompressionTarget, sizeOf } from "./history/token-estimate.ts";
import { callsIn, isFromUser, type Message, noteMessage, type StoredToolMessage } from "./types/messages.ts";

const SUMMARY_ORIGIN = "summary";
/** The origin of a note that carries a `keep` result, after its call was summarised. */
const KEPT_ORIGIN = "kept-result";
const REMOVED = "[Old result removed to save room. Call the tool again if you need it.]";

// Each of these is a share of the room that there is for history.
/** The most recent messages, which stay word for word. */
const RECENT_SHARE = 0.25;
/** The results that their tool asked us to keep, such as a loaded skill. */
const KEPT_SHARE = 0.5;
/** If the last tool results make the recent messages larger than this, even they are shortened. */
const MAX_RECENT_SHARE = 0.6;
/** If removing old results brings history below this, we do not ask for a summary. */
const SMALL_ENOUGH_SHARE = 0.7;

// #region passes
/** Returns undefined if history cannot be made shorter. */
export async function compressHistory(
  history: Message[],
  { reason, room, window }: CompressionTarget,
  { ask, onSummaryError }: { ask: Ask | undefined; onSummaryError(error: unknown): void },
): Promise<{ messages: Message[]; summarised: boolean } | undefined> {
  const kept = resultsToKeep(history, room * KEPT_SHARE);
  const cut = findCut(history, room * RECENT_SHARE);
  const old = history.slice(0, cut);
  let recent = history.slice(cut);
  if (reason !== "asked") recent = shortenResults(recent, room * MAX_RECENT_SHARE, kept);

  // First pass: remove the old tool results.
  const pruned = [...old.map((message) => (kept.has(message) ? message : removeResult(message, history))), ...recent];
  const withoutSummary = sizeOf(pruned) < sizeOf(history) ? { messages: pruned, summarised: false } : undefined;
  const isEnough = withoutSummary && reason !== "asked" && sizeOf(pruned) < room * SMALL_ENOUGH_SHARE;
  if (isEnough || !ask) return withoutSummary;

  // Second pass: summarise. The user's latest request stays word for word, however long the turn has become.
  const request = history.findLast(isFromUser);
  const pinned = old.filter((message) => message.role === "user" && message.pinned);
  const rest = old.filter((message) => !pinned.includes(message));
  const stays = (message: Message): boolean => message === request || kept.has(message);
  const hasNothingNew = rest.every((message) => stays(message) || hasOrigin(message, SUMMARY_ORIGIN));
  if (hasNothingNew) return withoutSummary;

  try {
    const summary = noteMessage({ origin: SUMMARY_ORIGIN, text: await summarise(rest, window, ask) });
    const staying = rest.filter(stays).map((message) => withoutItsCall(message, history));
    return { messages: [...pinned, summary, ...staying, ...recent], summarised: true };
  } catch (error) {
    onSummaryError(error);
    // After an overflow, the turn can only continue with a shorter history. Otherwise we leave history as it is.
    return reason === "overflow" ? withoutSummary : undefined;
  }
}
// #endregion passes

// #region cut
/** Finds where the recent messages start. It is never at a tool result, which providers refuse without its call. */
function findCut(history: Message[], budget: number): number {
  let cut = history.length;
  let turnStart: number | undefined;
  let size = 0;
  for (let index = history.length - 1; index >= 0; index--) {
    const message = history[index] as Message;
    size += sizeOf([message]);
    // We keep at least one reply with its results, even if that is over the budget.
    if (size > budget && cut < history.length) break;
    if (message.role !== "tool") cut = index;
    if (isFromUser(message)) turnStart = index;
  }
  // The start of a turn is the best place to cut, if there is one within the budget.
  return turnStart ?? cut;
}
// #endregion cut

/** Some results are instructions that the model is still following. We keep this turn's, newest first, while they fit. */
function resultsToKeep(history: Message[], budget: number): Set<Message> {
  const kept = new Set<Message>();
  for (const message of history.slice(history.findLastIndex(isFromUser) + 1).reverse()) {
    const isWanted = (message.role === "tool" && message.keep) || hasOrigin(message, KEPT_ORIGIN);
    if (isWanted && sizeOf([...kept, message]) <= budget) kept.add(message);
  }
  return kept;
}

function removeResult(message: Message, history: Message[]): Message {
  if (message.role !== "tool") return message;
  if (message.content.length <= 2 * REMOVED.length && !message.images) return message;
  const content = message.keep
    ? `[Removed to save room. Call ${describeCall(message, history)} again before you rely on it.]`
    : REMOVED;
  return { role: "tool", tool_call_id: message.tool_call_id, content };
}

/** A tool result cannot stay in history without its call, so it becomes a note. */
function withoutItsCall(message: Message, history: Message[]): Message {
  if (message.role !== "tool") return message;
  const text = `The result of ${describeCall(message, history)}:\n${message.content}`;
  return noteMessage({ origin: KEPT_ORIGIN, text });
}

function describeCall(result: StoredToolMessage, history: Message[]): string {
  const call = callsIn(history).findLast(({ id }) => id === result.tool_call_id)?.function;
  return call ? `${call.name} ${call.arguments.slice(0, 200)}` : "the tool";
}

/** The latest results alone may overflow a small window, and some servers then cut the request without saying so. */
function shortenResults(recent: Message[], budget: number, kept: Set<Message>): Message[] {
  if (sizeOf(recent) <= budget) return recent;
  const results = recent.filter((message) => message.role === "tool").length;
  const limit = Math.max(500, (budget * BYTES_PER_TOKEN) / results);
  return recent.map((message) => {
    if (message.role !== "tool" || kept.has(message)) return message;
    return { ...message, content: clip(message.content, limit, "Ask for less at a time.") };
  });
}

function hasOrigin(message: Message, origin: string): boolean {
  return message.role === "user" && message.origin === origin;
}
