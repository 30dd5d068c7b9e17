/** An interrupt is an AbortSignal. These make it reach code that was not written to listen for one. */
import { setMaxListeners } from "node:events";

/** Rejects as soon as the signal fires, whether or not the work stops. */
export function untilAborted<T>(signal: AbortSignal, work: () => T | Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = (): void => reject(signal.reason);
    signal.addEventListener("abort", stop);
    (async () => work())()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", stop));
  });
}

/** The same, for a caller that takes an interrupt as no result. */
export function unlessAborted<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
  return untilAborted(signal, work).catch((error) => (signal.aborted ? undefined : Promise.reject(error)));
}

/** Runs work under a controller of its own, which follows the given signals for as long as the work lasts. */
export async function underSignals<T>(
  signals: (AbortSignal | undefined)[],
  work: (controller: AbortController) => Promise<T>,
): Promise<T> {
  const controller = manyListeners();
  const stop = (): void => controller.abort();
  for (const signal of signals) {
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
  }
  try {
    return await work(controller);
  } finally {
    for (const signal of signals) signal?.removeEventListener("abort", stop);
  }
}

/** Every parallel call listens to the same signal, and Node prints a warning at the eleventh. */
export function manyListeners(): AbortController {
  const controller = new AbortController();
  setMaxListeners(1_000_000, controller.signal);
  return controller;
}
