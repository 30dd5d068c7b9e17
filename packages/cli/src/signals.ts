/** Turns process signals and a closed stdout into one AbortSignal, so that the session is closed before we exit. */
import { constants } from "node:os";

/** After this time we exit even if the session has not closed. The layers wait less than this for background work. */
const FORCE_EXIT_MS = 10_000;

/** One Ctrl-C can arrive twice within this time: from the terminal, and from a wrapper such as pnpm. */
const SAME_KEY_PRESS_MS = 500;

/** `exitCode` gives the code that a shell expects: 128 plus the signal's number. */
export function watchForShutdown(signals: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"]) {
  const controller = new AbortController();
  let exitCode = 130;

  function shutDown(name: NodeJS.Signals): void {
    if (controller.signal.aborted) return;
    exitCode = 128 + constants.signals[name];
    controller.abort();
    setTimeout(() => process.exit(exitCode), FORCE_EXIT_MS).unref();
  }

  let firstSignalAt: number | undefined;
  for (const name of signals) {
    process.on(name, () => {
      firstSignalAt ??= Date.now();
      // A second signal means that the user does not want to wait.
      if (Date.now() - firstSignalAt > SAME_KEY_PRESS_MS) process.exit(exitCode);
      shutDown(name);
    });
  }
  process.stdout.on("error", (error: NodeJS.ErrnoException) => shutDown(error.code === "EPIPE" ? "SIGPIPE" : "SIGHUP"));
  return { signal: controller.signal, exitCode: (): number => exitCode };
}
