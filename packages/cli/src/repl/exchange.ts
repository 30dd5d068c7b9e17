/** One line in, its outcome shown. A failure costs that line, never the REPL. */
import { digest } from "@mini-hermes/five-module";
import type { App } from "../app.ts";
import type { Outcome } from "../commands/command.ts";
import { DIRECT_MODE } from "../commands/direct.ts";
import { type Input, respond, whyNoModel } from "../commands/respond.ts";
import type { View } from "../output/plain-view.ts";
import { plural } from "../output/style.ts";

export async function exchange(app: App, view: View, line: string, input: Input): Promise<Outcome> {
  try {
    const outcome = await respond(app, line, input);
    if (outcome.failed) view.error(input.signal.aborted ? "Interrupted." : (outcome.text ?? ""));
    else if (outcome.text) view.print(outcome.text);
    return outcome;
  } catch (error) {
    view.error(
      input.signal.aborted ? "Interrupted." : digest(error, { stack: app.flags.verbose, secrets: app.secrets }),
    );
    return { failed: true };
  }
}

export async function greeting(app: App): Promise<string> {
  const { session, messages } = await app.agent.inspect();
  const problem = whyNoModel(app);
  if (problem) app.notice(`${problem}\n${DIRECT_MODE}`);
  const resumed = `Resumed session ${session.id}, ${plural(messages.length, "message")}. /new starts another.`;
  const lines = [`mini-hermes in ${session.cwd}`, "/help lists the commands, /tips the keys."];
  return [...lines, ...(messages.length ? [resumed] : [])].join("\n");
}
