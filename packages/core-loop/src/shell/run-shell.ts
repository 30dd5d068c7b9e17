/** Runs a command that a model wrote. It may never end or never stop printing, and neither may harm the agent. */
import { once } from "node:events";
import type { Socket } from "node:net";
import { constants } from "node:os";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { watchProcess } from "../io/watchdog.ts";
import type { ToolContext } from "../tool.ts";
import { headAndTail, lineByLine } from "./output.ts";
import { startFailure, startShell } from "./start-shell.ts";

export interface ShellResult {
  /** Standard output and standard error, in the order written. The middle of a long output is dropped. */
  output: string;
  /** As in a shell, 128 plus the signal's number if a signal ended the command. */
  exitCode: number;
  timedOut: boolean;
  /** Ends what the command left in the background, which would otherwise run until this program ends. */
  stopLeftovers(): Promise<void>;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** When `context.signal` fires, the command is stopped and the result holds its output so far. */
export async function runShell(
  command: string,
  context: Pick<ToolContext, "cwd" | "signal" | "env" | "progress" | "wrapCommand">,
  { timeoutMs }: { timeoutMs?: number } = {},
): Promise<ShellResult> {
  const { cwd, signal } = context;
  signal.throwIfAborted();
  const child = startShell(command, context);
  if (!child.pid) throw await startFailure(child, cwd);
  const watchdog = watchProcess(child.pid);

  const kept = headAndTail();
  const lines = lineByLine((line) => context.progress(line));
  child.stdout.on("data", kept.add).on("data", lines.add);
  const drained = new Promise((resolve) => child.stdout.on("close", resolve).on("error", resolve));

  let timedOut = false;
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => {
    stopping ??= watchdog.stop();
    return stopping;
  };
  const timeOut = (): void => {
    timedOut = true;
    void stop();
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(timeOut, Math.min(timeoutMs, LONGEST_TIMER_MS));
  signal.addEventListener("abort", stop);

  const [code, endedBy] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  clearTimeout(timer);
  signal.removeEventListener("abort", stop);
  await stopping;

  // A background child can hold the pipe open for ever, so the wait for the last output is short.
  await Promise.race([drained, sleep(500, undefined, { ref: false }).then(() => setImmediate())]);
  child.stdout.removeAllListeners("data").resume();
  if (!child.stdout.destroyed) (child.stdout as Socket).unref();
  if (!stopping) watchdog.release();
  lines.end();
  return { output: kept.text(), exitCode: code ?? 128 + constants.signals[endedBy], timedOut, stopLeftovers: stop };
}
