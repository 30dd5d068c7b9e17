/** A session can take one turn at a time. A new message does not queue behind the old one: it redirects it. */
import { underSignals } from "./abort.ts";

export type TakeOver = <T>(signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>) => Promise<T>;

/** Each piece of work interrupts the one before it, waits until that has left history whole, and then runs. */
export function takingOver(): TakeOver {
  let running: AbortController | undefined;
  let last: Promise<unknown> = Promise.resolve();

  return (signal, work) => {
    running?.abort();
    const earlier = last;
    const result = underSignals([signal], async (controller) => {
      running = controller;
      try {
        await earlier;
        return await work(controller.signal);
      } finally {
        // What a finished turn left running, such as a job, is not the next turn's to stop.
        if (running === controller) running = undefined;
      }
    });
    last = result.catch(() => {});
    return result;
  };
}
