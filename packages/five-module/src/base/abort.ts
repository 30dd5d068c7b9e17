/** An interrupt is an AbortSignal. These helpers stop us from waiting for code that does not listen to the signal. */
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

/** Like `untilAborted`, but it resolves with undefined when the signal fires. */
export function unlessAborted<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T | undefined> {
  return untilAborted(signal, work).catch((error) => (signal.aborted ? undefined : Promise.reject(error)));
}

/** Gives the work a new controller, which aborts if any of the signals fires while the work is running. */
export async function withLinkedSignal<T>(
  signals: (AbortSignal | undefined)[],
  work: (controller: AbortController) => Promise<T>,
): Promise<T> {
  const controller = sharedAbortController();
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

/** Every parallel call listens to the same signal. With a plain controller, Node warns at the eleventh listener. */
export function sharedAbortController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(1_000_000, controller.signal);
  return controller;
}
