/** Work that must not delay an answer, and may delay an exit only a little. */

export interface Background {
  /** Starts `task` after the earlier ones of the same `lane`. A failure goes to `onError`. */
  run(lane: string, task: (signal: AbortSignal) => Promise<unknown>, onError: (error: Error) => void): void;
  /** Waits up to `ms` for what has been started, then interrupts it. */
  finish(ms: number): Promise<void>;
}

const CLEAN_UP_MS = 1000;

export function background(): Background {
  const lanes = new Map<string, Promise<unknown>>();
  let controller = new AbortController();

  return {
    run(lane, task, onError) {
      const { signal } = controller;
      const done = Promise.resolve(lanes.get(lane))
        .then(() => (signal.aborted ? undefined : task(signal)))
        .catch((error: Error) => signal.aborted || onError(error))
        .finally(() => lanes.get(lane) === done && lanes.delete(lane));
      lanes.set(lane, done);
    },
    async finish(ms) {
      // Work that other sessions start from now on gets a new signal, and goes on.
      const [ours, running] = [controller, Promise.allSettled(lanes.values())];
      controller = new AbortController();
      await within(ms, running);
      ours.abort();
      await within(CLEAN_UP_MS, running);
    },
  };
}

export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
