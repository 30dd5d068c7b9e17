/**
 * Makes history shorter in two stages. Old tool results go first, since that needs no model and they can be
 * fetched again. If that is not enough, a summary replaces the old messages. The recent ones stay as they are.
 */
import { clip } from "../clip.ts";
import { isFromUser, type Message, noteMessage } from "../messages.ts";
import { BYTES_PER_TOKEN, sizeOf } from "./size.ts";
import { type Ask, summarise } from "./summary.ts";

export interface Goal {
  reason: "threshold" | "overflow" | "asked";
  /** In estimated tokens: how much history there was room for, and how much one request to the model may hold. */
  room: number;
  window: number;
}

const SUMMARY_ORIGIN = "summary";
const PRUNED = "[Old result removed to save room. Call the tool again if you need it.]";

/** Returns nothing if history cannot be made shorter. */
export async function compress(
  history: Message[],
  { reason, room, window }: Goal,
  ask: Ask,
  warn: (error: unknown) => void,
): Promise<{ messages: Message[]; summarised: boolean } | undefined> {
  const cut = findCut(history, room / 4);
  const old = history.slice(0, cut);
  const recent = reason === "asked" ? history.slice(cut) : fitResults(history.slice(cut), room * 0.6);

  const pruned = [...old.map(prune), ...recent];
  const withoutModel = sizeOf(pruned) < sizeOf(history) ? { messages: pruned, summarised: false } : undefined;
  if (withoutModel && reason !== "asked" && sizeOf(pruned) < room * 0.7) return withoutModel;

  // The request being worked on stays in the user's own words, however long the turn has become.
  const request = history.findLast(isFromUser);
  const pinned = old.filter(isPinned);
  const rest = old.filter((message) => !isPinned(message));
  if (rest.every((message) => message === request || isSummary(message))) return withoutModel;

  try {
    const summary = noteMessage({ origin: SUMMARY_ORIGIN, text: await summarise(rest, window, ask) });
    const messages = [...pinned, summary, ...rest.filter((message) => message === request), ...recent];
    return { messages, summarised: true };
  } catch (error) {
    warn(error);
    // Going on with less is better than not going on. Short of that, a failed summary changes nothing.
    return reason === "overflow" ? withoutModel : undefined;
  }
}

// #region cut
/** Where the recent messages start. Never at a result, which a provider refuses without its call. */
function findCut(history: Message[], budget: number): number {
  let cut = history.length;
  let turnStart: number | undefined;
  let size = 0;
  for (let index = history.length - 1; index >= 0; index--) {
    const message = history[index] as Message;
    size += sizeOf([message]);
    if (size > budget && cut < history.length) break;
    if (message.role !== "tool") cut = index;
    if (isFromUser(message)) turnStart = index;
  }
  return turnStart ?? cut;
}
// #endregion cut

function prune(message: Message): Message {
  return message.role === "tool" && message.content.length > 2 * PRUNED.length
    ? { ...message, content: PRUNED }
    : message;
}

/** The latest results alone may overflow a small window, and some servers then cut the request without a word. */
function fitResults(recent: Message[], budget: number): Message[] {
  if (sizeOf(recent) <= budget) return recent;
  const results = recent.filter((message) => message.role === "tool").length;
  const limit = Math.max(500, (budget * BYTES_PER_TOKEN) / results);
  return recent.map((message) =>
    message.role === "tool"
      ? { ...message, content: clip(message.content, limit, "Ask for less at a time.") }
      : message,
  );
}

function isPinned(message: Message): boolean {
  return message.role === "user" && message.pinned === true;
}

function isSummary(message: Message): boolean {
  return message.role === "user" && message.origin === SUMMARY_ORIGIN;
}
