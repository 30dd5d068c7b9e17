/** The REPL: a full screen on a terminal that can draw one, plain lines anywhere else. */
import { ConfigError, digest } from "@mini-hermes/five-module";
import { type App, openApp } from "../app.ts";
import type { Person } from "../dialogues/person.ts";
import type { Flags } from "../flags.ts";
import { plainView, type View } from "../output/plain-view.ts";
import { unlessEnded, watchForEnd } from "../signals.ts";

/** Where a conversation takes place. It exists before the agent does, as a layer may ask something when it opens. */
export interface Stage {
  view: View;
  person: Person | undefined;
  /** Returns when the user leaves, or on `ending`. */
  converse(app: App, ending: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

export async function repl(flags: Flags): Promise<number> {
  // Ctrl-C stops one turn for a person, but the whole of a script.
  const ending = watchForEnd(process.stdin.isTTY ? ["SIGTERM", "SIGHUP"] : ["SIGTERM", "SIGHUP", "SIGINT"]);
  const canDraw = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== "dumb";
  const stage = canDraw
    ? (await import("./screen/stage.ts")).screenStage(flags)
    : (await import("./line-stage.ts")).lineStage(flags);

  let app: App | undefined;
  try {
    const frontEnd = { view: stage.view, person: stage.person, signal: ending.signal, isRepl: true };
    app = await unlessEnded(openApp(flags, frontEnd), ending.signal);
    await stage.converse(app, ending.signal);
    await stage.close();
    return ending.signal.aborted ? ending.code() : 0;
  } catch (error) {
    await stage.close();
    if (ending.signal.aborted) return ending.code();
    plainView().error(digest(error, { stack: flags.verbose, secrets: app?.secrets }));
    return error instanceof ConfigError ? 2 : 1;
  } finally {
    await app?.agent.close();
  }
}
