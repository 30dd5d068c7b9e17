/** A long loop over files never waits for anything, so Ctrl-C would not be heard until it ended. */
import { setImmediate } from "node:timers/promises";

let lastBreath = 0;

/** Lets other events run every few milliseconds, and throws once `signal` has fired. */
export async function breathe(signal?: AbortSignal): Promise<void> {
  if (performance.now() - lastBreath > 10) {
    await setImmediate();
    lastBreath = performance.now();
  }
  signal?.throwIfAborted();
}
