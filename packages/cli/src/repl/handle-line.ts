/** What both REPLs do: greet the user, handle a line of input, and let the agent go on when a job has finished. */
import { digest } from "@mini-hermes/five-module";
import { whyNoModel } from "../commands/model.ts";
import { type InputOptions, respond } from "../commands/respond.ts";
import { DIRECT_MODE_HINT } from "../commands/tools.ts";
import { plural } from "../output/style.ts";
import type { App, Outcome, View } from "../types.ts";

/** An empty line runs a turn on the note that is waiting. This never throws: it shows the error, and the REPL goes on. */
export async function handleLine(app: App, view: View, line: string, options: InputOptions): Promise<Outcome> {
  const { signal } = options;
  try {
    const outcome = line ? await respond(app, line, options) : await readWaitingNote(app, signal);
    if (outcome.failed) view.error(signal.aborted ? "Interrupted." : (outcome.text ?? ""));
    else if (outcome.text) view.print(outcome.text);
    return outcome;
  } catch (error) {
    view.error(signal.aborted ? "Interrupted." : digest(error, { stack: app.flags.verbose, secrets: app.secrets }));
    return { failed: true };
  }
}

/**
 * Runs a turn on a note such as the result of a background job.
 *
 * The turn gets only what is left of the step budget of the user's last message. Otherwise a model that starts a
 * new job each time it wakes would run for ever.
 */
async function readWaitingNote(app: App, signal: AbortSignal): Promise<Outcome> {
  const { agent, record, maxSteps, notice } = app;
  const previous = record.lastTurn;
  record.isNoteWaiting = false;
  if (whyNoModel(app)) return {};
  if (previous.steps >= maxSteps) {
    notice(`The limit of ${plural(maxSteps, "step")} is reached. The model sees this with your next message.`);
    return {};
  }
  try {
    return { turn: await agent.continue({ signal, maxSteps: maxSteps - previous.steps }) };
  } finally {
    // Count this turn as a part of the one before it, so that the next note gets what both have left.
    if (record.lastTurn !== previous) record.lastTurn.steps += previous.steps;
  }
}

export async function greeting(app: App): Promise<string> {
  const { session, messages } = await app.agent.inspect();
  const problem = whyNoModel(app);
  if (problem) app.notice(`${problem}\n${DIRECT_MODE_HINT}`);
  const resumed = `Resumed session ${session.id}, ${plural(messages.length, "message")}. /new starts another.`;
  const lines = [`mini-hermes in ${session.cwd}`, "/help lists the commands, and /tips lists the keys."];
  return [...lines, ...(messages.length ? [resumed] : [])].join("\n");
}
