/** Runs tasks that must not delay an answer, and may delay an exit only briefly. Each session has its own queue. */

export interface Background {
  /** Starts `task` after the session's earlier ones. A failure goes to `onError`. */
  run(session: object, task: (signal: AbortSignal) => Promise<unknown>, onError: (error: Error) => void): void;
  /** Waits up to `ms` for the session's tasks, then interrupts them. */
  finish(session: object, ms: number): Promise<void>;
}

const CLEAN_UP_MS = 1000;

export function background(): Background {
  const queues = new WeakMap<object, { done: Promise<unknown>; controller: AbortController }>();

  return {
    run(session, task, onError) {
      const { done, controller } = queues.get(session) ?? {
        done: Promise.resolve(),
        controller: new AbortController(),
      };
      const { signal } = controller;
      const next = done.then(() => signal.aborted || task(signal)).catch((error) => signal.aborted || onError(error));
      queues.set(session, { done: next.catch(() => {}), controller });
    },
    async finish(session, ms) {
      const queue = queues.get(session);
      if (!queue) return;
      queues.delete(session);
      await waitAtMost(ms, queue.done);
      queue.controller.abort();
      await waitAtMost(CLEAN_UP_MS, queue.done);
    },
  };
}

async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work, new Promise((resolve) => (timer = setTimeout(resolve, ms)))]);
  clearTimeout(timer);
}
