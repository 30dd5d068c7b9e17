/** Trim history without breaking it. A result follows its call, so a cut is safe anywhere but at a result. */
import type { Message } from "@mini-hermes/core-loop";

export function trim(history: Message[], max: number): Message[] {
  const request = history.findLast(({ role }) => role === "user");
  const recent = newest(history, max);
  return !request || recent.includes(request) ? recent : [request, ...newest(history, max - 1)];
}

function newest(history: Message[], count: number): Message[] {
  let cut = Math.max(0, history.length - count);
  while (history[cut]?.role === "tool") cut++;
  return history.slice(cut);
}
