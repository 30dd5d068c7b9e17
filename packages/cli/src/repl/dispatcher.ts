/** The screen takes input at any time. This decides what a line does to the work that is already running. */
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { App } from "../app.ts";
import type { CliCommand, Outcome } from "../commands/command.ts";
import { findCommand } from "../commands/respond.ts";
import type { View } from "../output/plain-view.ts";
import { exchange } from "./exchange.ts";

interface Listener {
  /** The line's turn has come. */
  started(line: string): void;
  /** It was stopped while it waited. */
  dropped(line: string): void;
  ended(outcome: Outcome): Promise<void>;
  busy(isBusy: boolean): void;
}

export interface Dispatcher {
  submit(line: string, isLiteral: boolean): void;
  /** Stops what runs and drops what waits. False if there was nothing. */
  interrupt(): boolean;
  idle(): Promise<void>;
}

interface Work {
  line: string;
  isLiteral: boolean;
  controller: AbortController;
  /** Undefined for a message. */
  command?: Pick<CliCommand, "inTurn">;
  /** How many turns had begun when it started. Undefined while it waits. */
  turnsBefore?: number;
}

/** Most commands end within this time, and the next line should see what they did. */
const QUICK_MS = 1000;

export function dispatcher(app: App, view: View, listener: Listener): Dispatcher {
  /** Lines that were sent, and have no place in the queue yet. */
  const arriving = new Set<Work>();
  const pending = new Set<Work>();
  let arrivals = Promise.resolve();
  let queue = Promise.resolve();

  // A command such as /retry becomes a turn on the way.
  const isTurn = ({ command, turnsBefore = app.record.turns }: Work) => !command || app.record.turns > turnsBefore;
  const changesSession = ({ command }: Work) => command && !command.inTurn;

  async function admit(work: Work): Promise<void> {
    // A mistyped command gets its error at once, and disturbs nothing.
    const typo = { command: { inTurn: "beside" } } as const;
    work.command = work.isLiteral ? undefined : (await findCommand(app, work.line).catch(() => typo))?.command;
    // A message that was sent just before must reach history before it is interrupted.
    await setImmediate();
    if (pending.size && ![...pending].some(isTurn)) await Promise.race([queue, sleep(QUICK_MS, null, { ref: false })]);

    const earlier = [...pending];
    const turns = earlier.filter(isTurn);
    const manner = work.command?.inTurn;
    if (manner === "beside" && earlier.length && (turns.length || !earlier.some(changesSession))) return perform(work);

    // To redirect a message that has not started would lose it, so the two are sent as one.
    const last = earlier.at(-1);
    if (!work.command && last && isWaitingMessage(last)) {
      Object.assign(last, { line: `${last.line}\n\n${work.line}`, isLiteral: true });
      return;
    }

    if (manner === "last") stop(earlier);
    else if (!manner && turns.length) stop(turns);
    else if (earlier.length) app.notice(`That will run when the ${turns.length ? "turn" : "command before it"} ends.`);
    enqueue(work);
  }

  function enqueue(work: Work): void {
    pending.add(work);
    listener.busy(true);
    queue = queue.then(async () => {
      work.turnsBefore = app.record.turns;
      if (!work.controller.signal.aborted) await perform(work);
      else listener.dropped(work.line);
      pending.delete(work);
      listener.busy(pending.size > 0);
    });
  }

  async function perform({ line, isLiteral, controller }: Work): Promise<void> {
    listener.started(line);
    await listener.ended(await exchange(app, view, line, { signal: controller.signal, isLiteral }));
  }

  return {
    submit(line, isLiteral) {
      const work = { line, isLiteral, controller: new AbortController() };
      arriving.add(work);
      arrivals = arrivals.then(() => admit(work)).finally(() => arriving.delete(work));
    },
    interrupt() {
      const all = [...pending, ...arriving];
      stop(all);
      return all.length > 0;
    },
    idle: () => arrivals.then(() => queue),
  };
}

function isWaitingMessage({ command, turnsBefore, controller }: Work): boolean {
  return !command && turnsBefore === undefined && !controller.signal.aborted;
}

function stop(works: Work[]): void {
  for (const { controller } of works) controller.abort();
}
