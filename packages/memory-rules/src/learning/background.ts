/** Work that must not delay an answer, and may delay an exit only a little. Each session has a lane of its own. */

export interface Background {
  /** Starts `task` after the session's earlier ones. A failure goes to `onError`. */
  run(session: object, task: (signal: AbortSignal) => Promise<unknown>, onError: (error: Error) => void): void;
  /** Waits up to `ms` for the session's tasks, then interrupts them. */
  finish(session: object, ms: number): Promise<void>;
}

const CLEAN_UP_MS = 1000;

export function background(): Background {
  const lanes = new WeakMap<object, { done: Promise<unknown>; controller: AbortController }>();

  return {
    run(session, task, onError) {
      const { done, controller } = lanes.get(session) ?? { done: Promise.resolve(), controller: new AbortController() };
      const { signal } = controller;
      const next = done.then(() => signal.aborted || task(signal)).catch((error) => signal.aborted || onError(error));
      lanes.set(session, { done: next.catch(() => {}), controller });
    },
    async finish(session, ms) {
      const lane = lanes.get(session);
      if (!lane) return;
      lanes.delete(session);
      await within(ms, lane.done);
      lane.controller.abort();
      await within(CLEAN_UP_MS, lane.done);
    },
  };
}

async function within(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work, new Promise((resolve) => (timer = setTimeout(resolve, ms)))]);
  clearTimeout(timer);
}
