/** One turn, then exit. Whatever happens, the session is closed, and `--json` ends with its result line. */
import { AgentError, ConfigError, digest } from "@mini-hermes/five-module";
import { type App, openApp } from "../app.ts";
import { findCommand, respond } from "../commands/respond.ts";
import { toolList } from "../commands/tool-list.ts";
import { linePerson } from "../dialogues/line-person.ts";
import type { Flags } from "../flags.ts";
import { jsonLine, type Result, resultLine } from "../output/json.ts";
import { plainView, type View } from "../output/plain-view.ts";
import { unlessEnded, watchForEnd } from "../signals.ts";
import { pipedInput, withPiped } from "./piped-input.ts";

export async function oneShot(flags: Flags): Promise<number> {
  const ending = watchForEnd(["SIGINT", "SIGTERM", "SIGHUP"]);
  const view = flags.json ? jsonView() : plainView(flags.verbose);
  const person = process.stdin.isTTY && process.stderr.isTTY ? linePerson() : undefined;
  let app: App | undefined;
  let result: Result = { stopReason: "interrupted" };

  // A second Ctrl-C, or a crash, leaves by another way than the end of this function.
  const report = (): void =>
    void (flags.json && process.stdout.write(resultLine({ ...result, sessionId: app?.record.sessionId })));
  const reportCrash = (error: unknown): void => {
    result = failure(error, flags, app);
  };
  process.once("exit", report).once("uncaughtExceptionMonitor", reportCrash);

  try {
    app = await unlessEnded(openApp(flags, { view, person, signal: ending.signal }), ending.signal);
    result = await perform(app, view, ending.signal);
  } catch (error) {
    if (!ending.signal.aborted) result = failure(error, flags, app);
  }
  if (result.error) view.error(result.error.message);

  await app?.agent.close();
  process.off("exit", report).off("uncaughtExceptionMonitor", reportCrash);
  report();

  if (result.error) return result.error.kind === "config" ? 2 : 1;
  return { done: 0, budget: 1, interrupted: ending.code() }[result.stopReason ?? "done"];
}

async function perform(app: App, view: View, signal: AbortSignal): Promise<Result> {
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
    throw new ConfigError(`/${found.command.names[0]} takes no piped input. Run it without the pipe.`);
  }
  const input = typed && piped.trim() ? withPiped(typed, piped) : typed || piped;
  // Piped text may come from anywhere, so it is never taken for a slash command.
  const { turn, text = "", failed } = await respond(app, input, { signal, isLiteral: !typed });
  if (turn) return turn;
  signal.throwIfAborted();
  if (failed) return { error: { kind: "tool", message: text } };
  view.print(text);
  return { text };
}

function failure(error: unknown, flags: Flags, app: App | undefined): Result {
  const message = digest(error, { stack: flags.verbose, secrets: app?.secrets });
  const kind = error instanceof ConfigError ? "config" : error instanceof AgentError ? error.kind : "unknown";
  return { ...app?.record.spent(), error: { kind, message } };
}

/** The result line carries what a command prints. An error also goes to stderr, for whoever reads the log. */
function jsonView(): View {
  return { event: (event) => void process.stdout.write(jsonLine(event)), print() {}, error: plainView().error };
}
