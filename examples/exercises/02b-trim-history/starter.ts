/**
 * Exercise 2b. Trim history without breaking it.
 *
 * This is how most agents first shorten a conversation, and it works until the cut falls between a call and its
 * result. Return at most `max` messages, which is 2 or more, such that:
 * - a provider accepts them;
 * - the user's latest request is among them, however long the turn has run;
 * - the rest are as many of the newest messages as fit, in their order.
 */
import type { Message } from "@mini-hermes/core-loop";

export function trim(history: Message[], max: number): Message[] {
  return history.slice(-max);
}
