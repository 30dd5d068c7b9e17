/** What both REPLs do: greet the user, handle a line of input, and let the agent go on when a job has finished. */
import { digest } from "@mini-hermes/five-module";
import { whyNoModel } from "../commands/model.ts";
import { type InputOptions, respond } from "../commands/respond.ts";
import { DIRECT_MODE_HINT } from "../commands/tools.ts";
import { plural } from "../output/style.ts";
import type { App, Outcome, View } from "../types.ts";

export function handleLine(app: App, view: View, line: string, options: InputOptions): Promise<Outcome> {
  return showOutcome(app, view, options.signal, () => respond(app, line, options));
}

/**
 * Runs a turn on a note that is waiting, such as the result of a background job.
 *
 * The turn gets only what is left of the step budget of the user's last message. Otherwise a model that starts a
 * new job each time it wakes would run for ever.
 */
export function handleWaitingNote(app: App, view: View, signal: AbortSignal): Promise<Outcome> {
  app.record.isNoteWaiting = false;
  const stepsUsed = app.record.lastTurn.steps;
  const maxSteps = app.maxSteps - stepsUsed;
  return showOutcome(app, view, signal, async () => {
    if (whyNoModel(app)) return {};
    if (maxSteps <= 0) {
      app.notice(
        `The limit of ${plural(app.maxSteps, "step")} is reached. The model sees this with your next message.`,
      );
      return {};
    }
    const previous = app.record.lastTurn;
    try {
      return { turn: await app.agent.continue({ signal, maxSteps }) };
    } finally {
      // Count this turn as a part of the one before it, so that the next note gets what both have left.
      if (app.record.lastTurn !== previous) app.record.lastTurn.steps += stepsUsed;
    }
  });
}

/** It never throws: an error is shown, and the REPL carries on. */
async function showOutcome(app: App, view: View, signal: AbortSignal, work: () => Promise<Outcome>): Promise<Outcome> {
  try {
    const outcome = await work();
    if (outcome.failed) view.error(signal.aborted ? "Interrupted." : (outcome.text ?? ""));
    else if (outcome.text) view.print(outcome.text);
    return outcome;
  } catch (error) {
    view.error(signal.aborted ? "Interrupted." : digest(error, { stack: app.flags.verbose, secrets: app.secrets }));
    return { failed: true };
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
