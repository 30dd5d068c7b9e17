/** Lets the model read the queued messages after a turn, and decides how long an exit waits for it. */
import type { Session } from "@mini-hermes/five-module/layer";
import { formatCount } from "../store/format.ts";
import { type MemoryContext, report } from "../store/operations.ts";
import { background } from "./background.ts";
import { learn } from "./inbox.ts";

/** Work that one run has put off gets this many times the usual wait. Otherwise a slow model would never finish it. */
const SECOND_WAIT_FACTOR = 12;

export function backgroundLearner(memoryOf: (session: Session) => MemoryContext, closeWaitMs: number) {
  const tasks = background();

  return {
    start(session: Session): void {
      const memory = memoryOf(session);
      const task = (signal: AbortSignal): Promise<void> => {
        const ask = async (prompt: string): Promise<string> => (await session.ask?.(prompt, { signal })) ?? "";
        return learn(memory, ask, (outcomes) => report(memory, outcomes));
      };
      tasks.run(session, task, ({ message }) =>
        memory.notice(`Memory could not learn from a message, and will try again: ${message}`),
      );
    },

    async finish(session: Session): Promise<void> {
      if (await tasks.wait(session, closeWaitMs)) return;
      const { store, scope, notice } = memoryOf(session);
      if ((await store.inbox(scope.userId)).some(({ attempts }) => attempts > 1)) {
        const waitMs = SECOND_WAIT_FACTOR * closeWaitMs;
        notice(`Memory is finishing what an earlier run left. This takes at most ${Math.ceil(waitMs / 1000)} s.`);
        if (await tasks.wait(session, waitMs)) return;
      }
      await tasks.stop(session);
      const { length } = await store.inbox(scope.userId);
      if (length) notice(`Memory had no time to read ${formatCount(length, "message")}. The next run will do that.`);
    },
  };
}
