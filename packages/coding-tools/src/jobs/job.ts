/** One background command: its output so far, its result, and a way to stop it. */
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { runShell, type ToolContext } from "@mini-hermes/five-module/layer";
import { printable } from "../paths.ts";
import { clip } from "../tools/clip.ts";

export interface Job {
  id: number;
  command: string;
  /** The last lines of output. */
  lines: string[];
  /** How it ended, such as "exited with code 1". Undefined while it runs. */
  result: string | undefined;
  /** Callers that will see it end. While there are any, its end is not announced. */
  watchers: number;
  done: Promise<void>;
  stop(): Promise<void>;
}

const TAIL_LINES = 40;

export function startJob(id: number, command: string, context: ToolContext, announce: () => void): Job {
  // A signal of its own: an interrupt ends the turn, and the point of a job is to outlast the turn.
  const stopper = new AbortController();
  // Keys are masked before any line is cut short, as half a key would no longer be recognised.
  const clean = (text: string): string => context.session.mask(stripVTControlCharacters(text));
  const progress = (line: string): void => {
    job.lines = [...job.lines.slice(-TAIL_LINES), clean(line)];
  };

  // A model may end the command with `&`, so the server that it meant outlives the shell.
  let shell: Awaited<ReturnType<typeof runShell>> | undefined;

  async function run(): Promise<void> {
    try {
      shell = await runShell(command, { ...context, signal: stopper.signal, progress });
      const { output, exitCode } = shell;
      // Progress skips lines when they come fast. The result has the true end.
      job.lines = output ? clean(output).trimEnd().split(/\r?\n/) : [];
      job.result = stopper.signal.aborted ? "was stopped" : `exited with code ${exitCode}`;
    } catch (error) {
      job.lines = [clean((error as Error).message)];
      job.result = "could not start";
    }
    if (job.watchers === 0) announce();
  }

  async function stop(): Promise<void> {
    stopper.abort();
    await job.done;
    await shell?.stopLeftovers();
  }

  // A session that can no longer take a note must not crash the program.
  const job: Job = {
    id,
    command: clean(command),
    lines: [],
    result: undefined,
    watchers: 0,
    stop,
    done: run().catch(() => {}),
  };
  return job;
}

/** Returns when the job ends, the time is up or the user interrupts. The job runs on. */
export async function waitFor(job: Job, ms: number, interrupt: AbortSignal): Promise<void> {
  const finished = new AbortController();
  const signal = AbortSignal.any([interrupt, finished.signal]);
  await Promise.race([job.done, sleep(ms, undefined, { signal }).catch(() => {})]);
  finished.abort();
}

export function headline({ id, result, command }: Job): string {
  return `Job ${id} ${result ?? "is running"}: ${clip([printable(command.replace(/\s+/g, " "))], 1)}`;
}

export function report(job: Job): string {
  const cut = job.lines.length > TAIL_LINES ? `\n[The last ${TAIL_LINES} lines:]` : "";
  const tail = clip(job.lines.slice(-TAIL_LINES), TAIL_LINES);
  return `${headline(job)}${cut}\n${tail || "(no output)"}`;
}
