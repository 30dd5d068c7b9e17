/** The ways in which the outside world says stop. Each leaves time to close the session, but not for ever. */
import { constants } from "node:os";

export interface Ending {
  signal: AbortSignal;
  /** The exit code that a shell expects: 128 plus the signal's number. */
  code(): number;
}

/** Longer than the layers wait for their background work. */
const PATIENCE_MS = 10_000;

export function watchForEnd(signals: NodeJS.Signals[]): Ending {
  const controller = new AbortController();
  let code = 130;

  function end(name: NodeJS.Signals): void {
    if (controller.signal.aborted) return;
    code = 128 + constants.signals[name];
    controller.abort();
    setTimeout(() => process.exit(code), PATIENCE_MS).unref();
  }

  // One Ctrl-C can arrive twice, from the terminal and from a wrapper such as pnpm. A later one means "now".
  let first: number | undefined;
  for (const name of signals) {
    process.on(name, () => {
      first ??= Date.now();
      if (Date.now() - first > 500) process.exit(code);
      end(name);
    });
  }
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return end("SIGPIPE");
    end("SIGHUP");
  });
  return { signal: controller.signal, code: () => code };
}

/** Opening a layer takes no signal, and an MCP server that hangs must not hold up the end. */
export function unlessEnded<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    work.then(resolve, reject);
  });
}
