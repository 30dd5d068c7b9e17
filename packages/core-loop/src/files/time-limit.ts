/** A pattern such as `(a+)+$` can run for years, and no timer fires meanwhile. Only `node:vm` can break into it. */
import { type Context, createContext, Script } from "node:vm";

const LIMIT_MS = 2000;

let runner: { script: Script; context: Context } | undefined;

/** The result of `work`, or `undefined` if it had to be stopped. Each call starts a thread, so pass work in batches. */
export function withinTimeLimit<Result>(work: () => Result): Result | undefined {
  runner ??= { script: new Script("work()"), context: createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: LIMIT_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  } finally {
    runner.context.work = undefined;
  }
}
