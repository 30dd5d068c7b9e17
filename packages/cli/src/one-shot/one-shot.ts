/** Runs one turn and exits. Even after an error or a signal, it closes the session and prints the `--json` result. */
import { AgentError, ConfigError, digest } from "@mini-hermes/five-module";
import { untilAborted } from "@mini-hermes/five-module/layer";
import { openApp } from "../app.ts";
import { findCommand, respond } from "../commands/respond.ts";
import { toolList } from "../commands/tools.ts";
import { linePrompter } from "../dialogues/line-prompter.ts";
import type { Flags } from "../flags.ts";
import { jsonLine, type Result, resultLine } from "../output/json.ts";
import { plainView } from "../output/plain-view.ts";
import { watchForShutdown } from "../signals.ts";
import type { App, View } from "../types.ts";
import { pipedInput, withPiped } from "./piped-input.ts";

export async function oneShot(flags: Flags): Promise<number> {
  const { signal, exitCode } = watchForShutdown();
  const view = flags.json ? jsonView() : plainView(flags.verbose);
  const prompter = linePrompter();
  let app: App | undefined;
  let result: Result = { stopReason: "interrupted" };

  // A second Ctrl-C or a crash exits without reaching the end of this function, so we also print on "exit".
  const printResult = (): void => {
    if (flags.json) process.stdout.write(resultLine({ ...result, sessionId: app?.record.sessionId }));
  };
  const recordCrash = (error: unknown): void => {
    result = errorResult(error, flags, app);
  };
  process.once("exit", printResult).once("uncaughtExceptionMonitor", recordCrash);

  try {
    app = await untilAborted(signal, () => openApp(flags, { kind: "one-shot", view, prompter, signal }));
    result = await runTask(app, view, signal);
  } catch (error) {
    if (!signal.aborted) result = errorResult(error, flags, app);
  }
  if (result.error) view.error(result.error.message);

  await app?.agent.close();
  process.off("exit", printResult).off("uncaughtExceptionMonitor", recordCrash);
  printResult();

  if (result.error) return result.error.kind === "config" ? 2 : 1;
  if (result.stopReason === "interrupted") return exitCode();
  // A turn waits only for the approval of its plan, and then the plan is what was asked for.
  return result.stopReason === "budget" ? 1 : 0;
}

async function runTask(app: App, view: View, signal: AbortSignal): Promise<Result> {
  const { flags } = app;
  if (flags.listTools) {
    const text = await toolList(app);
    view.print(text);
    return { text };
  }

  const piped = await pipedInput(flags, signal, app.notice);
  const typed = flags.prompt?.trim();
  if (!typed && !piped.trim()) {
    throw new ConfigError('There is no prompt. Give one, as in mini-hermes "list the files", or pipe one in.');
  }
  const found = typed && piped.trim() ? await findCommand(app, typed) : undefined;
  if (found && !found.command.isFromLayer) {
    throw new ConfigError(`${typed?.split(/\s/)[0]} takes no piped input. Run it without the pipe.`);
  }
  const input = typed && piped.trim() ? withPiped(typed, piped) : typed || piped;
  // Piped text may come from anywhere, so we look for commands and @paths only in what the user typed.
  const { turn, text = "", failed } = await respond(app, input, { signal, isLiteral: !typed, typed: typed ?? "" });
  if (turn) return turn;
  signal.throwIfAborted();
  if (failed) return { error: { kind: "tool", message: text } };
  view.print(text);
  return { text };
}

function errorResult(error: unknown, flags: Flags, app: App | undefined): Result {
  const message = digest(error, { stack: flags.verbose, secrets: app?.secrets });
  const kind = error instanceof AgentError ? error.kind : "unknown";
  return { ...app?.record.lastTurn, error: { kind: error instanceof ConfigError ? "config" : kind, message } };
}

/** `print` does nothing, because a command's output is in the result line. Errors also go to stderr. */
function jsonView(): View {
  return { event: (event) => void process.stdout.write(jsonLine(event)), print() {}, error: plainView().error };
}
