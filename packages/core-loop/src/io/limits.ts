/** Limits on the size of a tool's result, which every later request pays for, and on how long the user waits. */
import { setImmediate } from "node:timers/promises";
import { type Context, createContext, Script } from "node:vm";

export const MAX_CHARACTERS = 28_000;
export const MAX_SECONDS = 30;
const MAX_PATTERN_MS = 2000;

/** Collects the lines of a result. `add` returns false when the page is full. */
export function createPage(maxLines = Number.POSITIVE_INFINITY): { lines: string[]; add(line: string): boolean } {
  const lines: string[] = [];
  let size = 0;
  return {
    lines,
    add(line) {
      size += line.length + 1;
      const fits = size <= MAX_CHARACTERS && lines.length < maxLines;
      if (fits) lines.push(line);
      return fits;
    },
  };
}

/** Returns a function that says whether `MAX_SECONDS` have passed. */
export function startDeadline(): () => boolean {
  const end = performance.now() + MAX_SECONDS * 1000;
  return () => performance.now() > end;
}

let lastYield = 0;

/** Call this in a long synchronous loop, so that Ctrl-C is noticed. It throws if `signal` has fired. */
export async function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  if (performance.now() - lastYield > 10) {
    await setImmediate();
    lastYield = performance.now();
  }
  signal?.throwIfAborted();
}

let runner: { script: Script; context: Context } | undefined;

/**
 * Returns the result of `work`, or `undefined` if it ran too long and was stopped.
 *
 * A pattern such as `(a+)+$` can backtrack for years. No timer fires while it does, but `node:vm` can stop it.
 * Each call starts a thread, so pass the work in batches.
 */
export function withinTimeLimit<Result>(work: () => Result): Result | undefined {
  runner ??= { script: new Script("work()"), context: createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: MAX_PATTERN_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  } finally {
    runner.context.work = undefined;
  }
}
