/** Runs tasks that must not delay an answer, and may delay an exit only briefly. Each session has its own queue. */

const CLEAN_UP_MS = 1000;

export function background() {
  const queues = new WeakMap<object, { done: Promise<unknown>; controller: AbortController }>();

  /** Returns whether the session's tasks ended within `ms`. */
  async function wait(session: object, ms: number): Promise<boolean> {
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, ms, false)));
    const hasEnded = await Promise.race([Promise.resolve(queues.get(session)?.done).then(() => true), timeout]);
    clearTimeout(timer);
    return hasEnded;
  }

  return {
    /** Starts `task` after the session's earlier ones. A failure goes to `onError`. */
    run(session: object, task: (signal: AbortSignal) => Promise<unknown>, onError: (error: Error) => void): void {
      const { done = Promise.resolve(), controller = new AbortController() } = queues.get(session) ?? {};
      const { signal } = controller;
      const next = done.then(() => signal.aborted || task(signal)).catch((error) => signal.aborted || onError(error));
      queues.set(session, { done: next.catch(() => {}), controller });
    },
    wait,
    /** Interrupts the session's tasks, and gives them a moment to clean up. */
    async stop(session: object): Promise<void> {
      queues.get(session)?.controller.abort();
      await wait(session, CLEAN_UP_MS);
      queues.delete(session);
    },
  };
}
