/** Starts the REPL: with a full screen if the terminal can draw one, and with plain lines otherwise. */
import { ConfigError, digest } from "@mini-hermes/five-module";
import { untilAborted } from "@mini-hermes/five-module/layer";
import { openApp } from "../app.ts";
import type { Flags } from "../flags.ts";
import { plainView } from "../output/plain-view.ts";
import { watchForShutdown } from "../signals.ts";
import type { App } from "../types.ts";

export async function repl(flags: Flags): Promise<number> {
  // On a terminal, Ctrl-C stops only the turn. When a script is the input, it stops the program.
  const { signal, exitCode } = watchForShutdown(process.stdin.isTTY ? ["SIGTERM", "SIGHUP"] : undefined);
  const canDraw = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== "dumb";
  const frontEnd = canDraw
    ? (await import("./screen/screen-repl.ts")).screenRepl(flags)
    : (await import("./line-repl.ts")).lineRepl(flags);

  let app: App | undefined;
  try {
    app = await untilAborted(signal, () => openApp(flags, { ...frontEnd, kind: "repl", signal }));
    await frontEnd.run(app, signal);
    await frontEnd.close();
    return signal.aborted ? exitCode() : 0;
  } catch (error) {
    await frontEnd.close();
    if (signal.aborted) return exitCode();
    plainView().error(digest(error, { stack: flags.verbose, secrets: app?.secrets }));
    return error instanceof ConfigError ? 2 : 1;
  } finally {
    await app?.agent.close();
  }
}
