/** Ways to wait that never block the thread, so timers, sockets and Ctrl-C keep working. */
import { setTimeout as sleep } from "node:timers/promises";

/** An attempt returns this when another process holds the lock that it needs. */
export const LOCKED = Symbol("locked");

/** Repeats `attempt` until it gets its lock. Throws if `signal` aborts first. */
export async function retryWhileLocked<T>(attempt: () => Promise<T | typeof LOCKED>, signal: AbortSignal): Promise<T> {
  for (;;) {
    signal.throwIfAborted();
    const result = await attempt();
    if (result !== LOCKED) return result;
    // The random pause keeps two processes from retrying at the same moments.
    await sleep(2 + 20 * Math.random());
  }
}

/** Returns a function that runs tasks with the same key one after another, in the order in which they came. */
export function queueByKey(): <T>(key: string, task: () => Promise<T>) => Promise<T> {
  const lastTasks = new Map<string, Promise<unknown>>();
  return (key, task) => {
    const result = Promise.resolve(lastTasks.get(key)).then(task);
    const forget = (): boolean => lastTasks.get(key) === settled && lastTasks.delete(key);
    const settled: Promise<unknown> = result.then(forget, forget);
    lastTasks.set(key, settled);
    return result;
  };
}

/**
 * Runs `work` with a signal that aborts after `ms` milliseconds, or when `parent` aborts.
 * If `isMakingProgress` returns true when the time is up, the work gets another `ms`.
 *
 * We keep our own timer, because the garbage collector can remove an `AbortSignal.timeout` inside `AbortSignal.any`.
 */
export async function withTimeout<T>(
  ms: number,
  message: string,
  parent: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
  isMakingProgress?: () => boolean,
): Promise<T> {
  parent?.throwIfAborted();
  const controller = new AbortController();
  const timer = setTimeout(() => {
    if (isMakingProgress?.()) timer.refresh();
    else controller.abort(new Error(message));
  }, ms);
  const abort = (): void => controller.abort(parent?.reason);
  parent?.addEventListener("abort", abort);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    parent?.removeEventListener("abort", abort);
  }
}
