/**
 * How full is the context window? Only the provider can count tokens, and only afterwards. So we estimate from
 * bytes, and scale the estimate by how far off it was last time.
 */
import type { Message } from "../messages.ts";
import type { Goal } from "./compress.ts";
import { sizeOf } from "./size.ts";

export interface Gauge {
  /** The system prompt and the tool schemas, which every request carries too. */
  setOverhead(parts: unknown[]): void;
  add(message: Message): void;
  /** The provider's count of the request just made. */
  correct(realTokens: number): void;
  /** The next request, in the provider's tokens. */
  tokens(): number;
  isFull(): boolean;
  goal(reason: Goal["reason"]): Goal;
  /** After an attempt to compress, whether or not it helped. */
  restart(history: Message[]): void;
}

export function gauge(history: Message[], contextWindow: () => number, compressAt: number): Gauge {
  let [overhead, size, scale] = [0, sizeOf(history), 1];
  /** A compression that did not help is not tried again until history has grown. */
  let restUntil = 0;
  const tokens = (): number => Math.round((overhead + size) * scale);
  const threshold = (): number => contextWindow() * compressAt;

  return {
    tokens,
    setOverhead(parts) {
      overhead = sizeOf(parts);
    },
    add(message) {
      size += sizeOf([message]);
    },
    correct(realTokens) {
      scale = Math.max(1, realTokens / (overhead + size));
    },
    isFull: () => tokens() > Math.max(threshold(), restUntil),
    goal(reason) {
      // After an overflow, all that is sure is that the window is smaller than this request.
      const window = reason === "overflow" ? Math.min(tokens(), contextWindow()) : contextWindow();
      // Divided by the scale, because `compress` measures in estimates.
      return { reason, room: Math.min(threshold(), tokens()) / scale - overhead, window: window / scale };
    },
    restart(messages) {
      size = sizeOf(messages);
      restUntil = tokens() > contextWindow() ? tokens() * 1.2 : Math.min(tokens() * 1.2, contextWindow());
    },
  };
}
