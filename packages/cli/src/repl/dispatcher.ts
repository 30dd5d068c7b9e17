/**
 * The screen accepts input at any time, even during a turn. The dispatcher keeps a queue of that input, and decides
 * for each line whether it runs at once, waits, or interrupts the turn.
 */
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { AgentEvent } from "@mini-hermes/five-module";
import { findCommand } from "../commands/respond.ts";
import type { App, CliCommand, Outcome, View } from "../types.ts";
import { handleLine } from "./handle-line.ts";

export type Dispatcher = ReturnType<typeof dispatcher>;

interface Listener {
  started(line: string): void;
  /** The line was interrupted while it waited in the queue. */
  dropped(line: string): void;
  ended(outcome: Outcome): Promise<void>;
  /** The queue changed. `waiting` holds the lines that have not started yet. */
  queueChanged(isBusy: boolean, waiting: string[]): void;
}

interface Task {
  /** Empty for a turn that a waiting note starts. */
  line: string;
  isLiteral: boolean;
  controller: AbortController;
  /** Undefined for a message to the model. */
  command?: Pick<CliCommand, "duringTurn">;
  /** How many turns had started when this task started. Undefined while it waits. */
  turnCountAtStart?: number;
  /** A later message is waiting for this task's turn to end. */
  isRedirected?: boolean;
}

/** Most commands finish within this time. The next line waits that long, so that it sees their effect. */
const QUICK_COMMAND_MS = 1000;

export function dispatcher(app: App, view: View, listener: Listener) {
  /** Submitted, but not yet run or queued. */
  const arriving = new Set<Task>();
  /** Running or waiting. */
  const queued = new Set<Task>();
  /** The lines that the user has put off until the turn ends. */
  const postponed: Task[] = [];
  let arrivals = Promise.resolve();
  let queue = Promise.resolve();
  let isClosed = false;

  // A command can start a turn too, as /retry does.
  const isTurn = ({ command, turnCountAtStart = app.record.turnCount }: Task): boolean =>
    !command || app.record.turnCount > turnCountAtStart;
  const changesSession = ({ command }: Task): boolean => Boolean(command && !command.duringTurn);

  async function schedule(task: Task): Promise<void> {
    // A mistyped command runs at once, so that its error is shown and the turn is not disturbed.
    const typo = { command: { duringTurn: "runNow" } } as const;
    task.command = task.isLiteral ? undefined : (await findCommand(app, task.line).catch(() => typo))?.command;
    // Let a message that was sent just before this line reach history before we interrupt its turn.
    await setImmediate();
    if (queued.size && ![...queued].some(isTurn)) {
      await Promise.race([queue, sleep(QUICK_COMMAND_MS, null, { ref: false })]);
    }

    const earlier = [...queued];
    const turns = earlier.filter(isTurn);
    const duringTurn = task.command?.duringTurn;
    if (duringTurn === "runNow" && earlier.length && (turns.length || !earlier.some(changesSession))) return run(task);

    // Interrupting a message that has not started yet would lose it, so we join the two into one.
    const last = earlier.at(-1);
    if (!task.command && last && isWaitingMessage(last)) {
      Object.assign(last, { line: `${last.line}\n\n${task.line}`.trim(), isLiteral: true });
      return reportQueue();
    }

    if (duringTurn === "stopAll") abort(earlier);
    else if (!task.command && turns.length) redirect(turns);
    else if (!duringTurn && turns.length) abort(turns);
    else if (earlier.length) app.notice(`That will run when the ${turns.length ? "turn" : "command before it"} ends.`);
    enqueue(task);
  }

  /** A new message stops the model at once, but it lets a running tool, such as `npm install`, finish first. */
  function redirect(turns: Task[]): void {
    for (const turn of turns) turn.isRedirected = true;
    if (app.flags.step === 1) abort(turns);
    else app.agent.interrupt({ waitForTool: true });
  }

  function enqueue(task: Task): void {
    queued.add(task);
    reportQueue();
    queue = queue.then(async () => {
      task.turnCountAtStart = app.record.turnCount;
      reportQueue();
      if (!task.controller.signal.aborted) await run(task);
      else if (task.line) listener.dropped(task.line);
      queued.delete(task);
      reportQueue();
      // The note may have arrived during the turn's last model call.
      wakeIfIdle();
    });
  }

  async function run({ line, isLiteral, controller: { signal } }: Task): Promise<void> {
    if (line) listener.started(line);
    await listener.ended(await handleLine(app, view, line, { signal, isLiteral }));
  }

  function accept(task: Task): void {
    arriving.add(task);
    arrivals = arrivals.then(async () => {
      await schedule(task).finally(() => arriving.delete(task));
      wakeIfIdle();
    });
  }

  function wakeIfIdle(): void {
    if (isClosed || queued.size || arriving.size) return;
    const next = postponed.shift();
    if (next) accept(next);
    else if (app.record.isNoteWaiting) enqueue({ line: "", isLiteral: true, controller: new AbortController() });
  }

  function reportQueue(): void {
    const waiting = [...[...queued].slice(1), ...postponed].map(({ line }) => line);
    listener.queueChanged(queued.size > 0, waiting);
  }

  /** Stops what is running and drops what is waiting. Returns false if there was nothing to stop. */
  function interrupt(): boolean {
    const all = [...queued, ...arriving];
    abort(all);
    for (const { line } of postponed.splice(0)) listener.dropped(line);
    return all.length > 0;
  }

  return {
    /** With `afterTurn`, the line waits until nothing else runs or waits, and so never interrupts. */
    submit(line: string, isLiteral: boolean, afterTurn = false): void {
      const task = { line, isLiteral, controller: new AbortController() };
      if (afterTurn) postponed.push(task);
      else accept(task);
      wakeIfIdle();
      reportQueue();
    },
    event({ type }: AgentEvent): void {
      if (type === "note_waiting") wakeIfIdle();
      // The new message may have arrived before the turn had started, for example while files were being attached.
      const [running] = queued;
      if (type === "turn_start" && running?.isRedirected) redirect([running]);
    },
    interrupt,
    /** Stops everything, and resolves when it has stopped. */
    async close(): Promise<void> {
      isClosed = true;
      interrupt();
      await arrivals;
      await queue;
    },
  };
}

function isWaitingMessage({ command, turnCountAtStart, controller }: Task): boolean {
  return !command && turnCountAtStart === undefined && !controller.signal.aborted;
}

function abort(tasks: Task[]): void {
  for (const { controller } of tasks) controller.abort();
}
