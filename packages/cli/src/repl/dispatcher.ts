/** The screen takes input at any time. This decides what a line does to the work that is already running. */
import type { App } from "../app.ts";
import type { Outcome } from "../commands/command.ts";
import { findCommand } from "../commands/respond.ts";
import type { View } from "../output/plain-view.ts";
import { exchange } from "./exchange.ts";

interface Listener {
  /** The line's turn has come. */
  started(line: string): void;
  ended(outcome: Outcome): Promise<void>;
  busy(isBusy: boolean): void;
}

export interface Dispatcher {
  submit(line: string, isLiteral: boolean): void;
  /** Stops what runs and drops what waits. False if there was nothing. */
  interrupt(): boolean;
  idle(): Promise<void>;
}

export function dispatcher(app: App, view: View, listener: Listener): Dispatcher {
  const pending = new Set<{ controller: AbortController; isTurn(): boolean }>();
  let queue = Promise.resolve();
  let arrivals = Promise.resolve();

  async function perform(line: string, isLiteral: boolean, signal: AbortSignal): Promise<void> {
    listener.started(line);
    await listener.ended(await exchange(app, view, line, { signal, isLiteral }));
  }

  async function admit(line: string, isLiteral: boolean): Promise<void> {
    // A mistyped command gets its error at once, and disturbs nothing.
    const typo = { command: { inTurn: "beside" } };
    const found = isLiteral ? undefined : await findCommand(app, line).catch(() => typo);
    const turns = [...pending].filter((each) => each.isTurn());
    const manner = turns.length ? found?.command.inTurn : "after";

    if (manner === "beside") return perform(line, isLiteral, new AbortController().signal);
    if (manner !== "after") for (const { controller } of turns) controller.abort();
    else if (turns.length) app.notice("That will run when the turn ends.");

    const work = { controller: new AbortController(), isTurn: () => !found };
    pending.add(work);
    listener.busy(true);
    queue = queue.then(async () => {
      const { turns: before } = app.record;
      // A command such as /retry becomes a turn on the way.
      work.isTurn = () => !found || app.record.turns > before;
      // A message that was overtaken still enters history, so that the next one can refer to it.
      if (!found || !work.controller.signal.aborted) await perform(line, isLiteral, work.controller.signal);
      pending.delete(work);
      listener.busy(pending.size > 0);
    });
  }

  return {
    submit(line, isLiteral) {
      arrivals = arrivals.then(() => admit(line, isLiteral));
    },
    interrupt() {
      for (const { controller } of pending) controller.abort();
      return pending.size > 0;
    },
    idle: () => arrivals.then(() => queue),
  };
}
