/** Decides when each tool call may start. It works like a readers-writer lock that keeps the order of the calls. */
import { setImmediate } from "node:timers/promises";

export class Scheduler {
  private readonly unfinished = new Map<Promise<unknown>, { alone: boolean }>();
  private readonly running = new Set<Promise<unknown>>();

  /** A job that runs alone waits for all earlier jobs. Any other job waits only for the earlier ones that run alone. */
  schedule<T>(job: () => Promise<T>, { alone }: { alone: boolean }): Promise<T> {
    const earlier = [...this.unfinished].filter(([, other]) => alone || other.alone).map(([result]) => result);
    // The short pause lets the loop store the earlier results before this job can change anything.
    const ready = earlier.length ? Promise.allSettled(earlier).then(() => setImmediate()) : Promise.resolve();
    const result = ready.then(job).finally(() => this.unfinished.delete(result));
    this.unfinished.set(result, { alone });
    return result;
  }

  /** Records that a tool has passed the guards and is doing its work. */
  markAsRunning<T>(work: Promise<T>): Promise<T> {
    this.running.add(work);
    return work.finally(() => this.running.delete(work));
  }

  /** Resolves when no tool is doing its work. Calls that have not started, or wait for approval, do not count. */
  async whenNothingRuns(): Promise<void> {
    while (this.running.size > 0) await Promise.allSettled(this.running);
  }
}
