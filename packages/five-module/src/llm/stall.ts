/** A server that goes quiet looks like one that is thinking. Only a clock can tell them apart. */

/** How long to wait for the token counts, once the reply itself has ended. */
const LINGER_MS = 2_000;
/** DeepSeek queues a request for up to ten minutes, and a CPU may need as long to read a prompt. */
const PATIENCE = 4;

export interface StallWatch {
  /** Anything arrived, if only a keep-alive comment. */
  bytes(): void;
  /** A piece of the reply arrived. */
  data(): void;
  replyEnded(): void;
  stop(): void;
}

export function watchForStall(stallMs: number, isLocal: boolean, giveUp: () => void): StallWatch {
  const noData = setTimeout(giveUp, Math.min(stallMs * PATIENCE, 2 ** 31 - 1));
  // A local server sends nothing at all while it reads the prompt, so its silence counts only once it has begun.
  let silence = isLocal ? undefined : setTimeout(giveUp, stallMs);
  let linger: NodeJS.Timeout | undefined;

  return {
    bytes: () => void silence?.refresh(),
    data() {
      silence ??= setTimeout(giveUp, stallMs);
      noData.refresh();
      linger?.refresh();
    },
    replyEnded() {
      linger ??= setTimeout(giveUp, LINGER_MS);
    },
    stop() {
      for (const timer of [noData, silence, linger]) clearTimeout(timer);
    },
  };
}
