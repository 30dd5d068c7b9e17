/** One background command: its output so far, its result, and a way to stop it. */
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { escapeControls, perSession, runShell, type Session, type ToolContext } from "@mini-hermes/five-module/layer";
import { limitLines } from "../text.ts";

const TAIL_LINES = 40;

/** The `done` promise of each job that is running in a session. Checkpoints watch the project until they resolve. */
export const runningJobs = perSession(() => new Set<Promise<void>>());

export class Job {
  /** How it ended, such as "exited with code 1". Undefined while it runs. */
  result: string | undefined;
  /** True if it could not start, or exited with an error without being stopped. */
  hasFailed = false;
  /** How many callers are waiting to see it end. While there are any, its end is not announced with a note. */
  watchers = 0;
  /** The last lines of output. */
  private lines: string[] = [];
  private readonly done: Promise<void>;
  /** The job has its own abort signal, because it must keep running when the user interrupts the turn. */
  private readonly stopper = new AbortController();
  /** If the command ends with `&`, a process outlives the shell. We keep the result so that `stop` can end it too. */
  private shell: Awaited<ReturnType<typeof runShell>> | undefined;

  constructor(
    readonly id: number,
    private readonly command: string,
    /** It is told when the job ends. It is the user's session, because a child agent may be gone by then. */
    public owner: Session,
    context: ToolContext,
  ) {
    const running = runningJobs(context.session);
    // Announcing fails if the session has closed, and that must not crash the program.
    this.done = this.run(context).catch(() => {});
    running.add(this.done);
    void this.done.then(() => running.delete(this.done));
  }

  async stop(): Promise<void> {
    this.stopper.abort();
    await this.done;
    await this.shell?.stopLeftovers();
  }

  /** Returns when the job ends, the time is up or the user interrupts. The job runs on. */
  async wait(ms: number, interrupt: AbortSignal): Promise<void> {
    const finished = new AbortController();
    const signal = AbortSignal.any([interrupt, finished.signal]);
    await Promise.race([this.done, sleep(ms, undefined, { signal }).catch(() => {})]);
    finished.abort();
  }

  headline(state = this.result ?? "is running"): string {
    const command = escapeControls(this.clean(this.command).replace(/\s+/g, " "));
    return `Job ${this.id} ${state}: ${limitLines([command], 1)}`;
  }

  report(): string {
    const cut = this.lines.length > TAIL_LINES ? `\n[The last ${TAIL_LINES} lines:]` : "";
    return `${this.headline()}${cut}\n${limitLines(this.lines.slice(-TAIL_LINES), TAIL_LINES) || "(no output)"}`;
  }

  private async run(context: ToolContext): Promise<void> {
    const { signal } = this.stopper;
    const progress = (line: string): void => {
      this.lines = [...this.lines.slice(-TAIL_LINES), this.clean(line)];
    };
    try {
      this.shell = await runShell(this.command, { ...context, signal, progress });
      const { output, exitCode } = this.shell;
      // Progress reports skip lines when output is fast, so the final output replaces them.
      this.lines = output ? this.clean(output).trimEnd().split(/\r?\n/) : [];
      this.result = signal.aborted ? "was stopped" : `exited with code ${exitCode}`;
      this.hasFailed = exitCode !== 0 && !signal.aborted;
    } catch (error) {
      this.lines = [this.clean((error as Error).message)];
      this.result = "could not start";
      this.hasFailed = true;
    }
    if (this.watchers > 0) return;
    // `wake` lets an idle front end start a turn, so the model can act on the result at once.
    this.owner.note({ origin: "jobs", text: this.report(), wake: true });
    this.owner.notice(this.headline());
  }

  /** Keys are masked before any line is cut short, as half a key would no longer be recognised. */
  private clean(text: string): string {
    return this.owner.mask(stripVTControlCharacters(text));
  }
}
