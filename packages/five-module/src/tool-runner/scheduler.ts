/** Calls that only read run together. Any other waits for all before it, and all after it wait for it. */
import { setImmediate } from "node:timers/promises";
import type { Session, State } from "../seam/session.ts";

export type Schedule = <T>(how: { alone: boolean }, job: () => Promise<T>) => Promise<T>;

export function scheduler(): Schedule {
  const unfinished = new Map<Promise<unknown>, { alone: boolean }>();

  return (how, job) => {
    const earlier = [...unfinished].filter(([, other]) => how.alone || other.alone).map(([result]) => result);
    // The pause lets the earlier results be stored before this job can change anything.
    const ready = earlier.length ? Promise.allSettled(earlier).then(() => setImmediate()) : Promise.resolve();
    const result = ready.then(job).finally(() => unfinished.delete(result));
    unfinished.set(result, how);
    return result;
  };
}

const questions = new WeakMap<State, Schedule>();

/** A person can answer one question at a time, and a session's children all ask the same person. */
export function oneQuestionAtATime<T>({ state }: Session, job: () => Promise<T>): Promise<T> {
  const schedule = questions.get(state) ?? scheduler();
  questions.set(state, schedule);
  return schedule({ alone: true }, job);
}
