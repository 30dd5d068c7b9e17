/** Runs the reader's program once. However it behaves, it ends within seconds and leaves no process behind. */
import { spawn } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

export interface Program {
  command: string[];
  /** How long it may go without calling the model or exiting. */
  timeoutSeconds: number;
}

export interface RunOptions {
  /** What follows the command: the user's message, or nothing. */
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
  /** How many requests the model has received. A new one shows that the program is not stuck. */
  requestCount(): number;
  /** The program is killed as soon as this is true. */
  stopWhen?(stdout: string): boolean;
  /** Plays the user while the program runs. Without it, stdin is empty. */
  play?(user: User): Promise<void>;
}

/** What a person at the terminal can do. */
export interface User {
  type(...lines: string[]): void;
  /** Ends stdin, as Ctrl-D does. */
  leave(): void;
  /** Sends SIGINT to the program's process group, as a terminal does. */
  pressCtrlC(): void;
  /** Waits until the condition is true, or the program has ended. Returns stdout. */
  waitUntil(condition: (stdout: string) => boolean): Promise<string>;
}

export type Ending = "exited" | "stopped" | "not-started" | "hung" | "flooded" | "too-many-requests";

export interface Outcome {
  ending: Ending;
  /** The exit code, or the name of the signal that ended the program. */
  exitCode: number | string;
  stdout: string;
  stderr: string;
  leftChildren: boolean;
}

export const MAX_OUTPUT_CHARS = 2_000_000;
export const MAX_REQUESTS = 60;
const POLL_MS = 50;

/** Only what a language needs to find its tools is passed on, so no key of the reader's can reach the program. */
const INHERITED = new Set(
  `PATH HOME USER LANG LC_ALL LC_CTYPE TZ TMPDIR LD_LIBRARY_PATH VIRTUAL_ENV CONDA_PREFIX PYTHONPATH PYENV_ROOT
   PYENV_VERSION VOLTA_HOME ASDF_DATA_DIR JAVA_HOME GOROOT GOPATH GOCACHE CARGO_HOME RUSTUP_HOME GEM_HOME GEM_PATH
   DOTNET_ROOT`.split(/\s+/),
);

export function inheritedEnv(): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.has(name)));
}

export async function runProgram(program: Program, options: RunOptions): Promise<Outcome> {
  const [file = "", ...args] = program.command;
  const env = { ...inheritedEnv(), NO_PROXY: "127.0.0.1", ...options.env };
  // `detached` gives the program a process group of its own, so that we can kill its children with it.
  const child = spawn(file, [...args, ...options.args], { cwd: options.cwd, env, detached: true });
  const outcome: Outcome = { ending: "exited", exitCode: 0, stdout: "", stderr: "", leftChildren: false };
  const group = child.pid;
  if (group === undefined) {
    const error = await new Promise((resolve) => child.on("error", resolve));
    return { ...outcome, ending: "not-started", stderr: String(error) };
  }

  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      if (outcome[stream].length <= MAX_OUTPUT_CHARS) outcome[stream] += text;
      else child[stream].pause();
    });
  }
  const exited = new Promise<true>((resolve) => child.on("exit", () => resolve(true)));
  const closed = new Promise((resolve) => child.on("close", resolve));
  const family = () => listProcesses(group, options.cwd);
  const killAll = () => kill([-group, ...family().map(({ pid }) => pid)]);
  process.on("exit", killAll);

  let isOver = false;
  child.stdin.on("error", () => {}); // The program may end before it has read what the user typed.
  const user: User = {
    type: (...lines) => child.stdin.write(lines.map((line) => `${line}\n`).join("")),
    leave: () => child.stdin.end(),
    pressCtrlC: () => isOver || kill([-group], "SIGINT"),
    async waitUntil(condition) {
      while (!isOver && !condition(outcome.stdout)) await sleep(10);
      return outcome.stdout;
    },
  };
  const played = options.play ? options.play(user) : user.leave();

  const hasHung = hangDetector(program.timeoutSeconds, options.requestCount, family);
  while (outcome.ending === "exited" && !(await Promise.race([exited, sleep(POLL_MS, false)]))) {
    if (options.stopWhen?.(outcome.stdout)) outcome.ending = "stopped";
    else if (options.requestCount() > MAX_REQUESTS) outcome.ending = "too-many-requests";
    else if (hasFlooded(outcome)) outcome.ending = "flooded";
    else if (hasHung()) outcome.ending = "hung";
  }

  if (outcome.ending === "exited" && family().length > 0) {
    // A helper such as a compiler may need a moment to notice that the program has ended.
    await sleep(300);
    outcome.leftChildren = family().length > 0;
  }
  killAll();
  process.off("exit", killAll);
  await exited;
  // A child that we could not find may still hold the pipes open, so we do not wait long for them to close.
  await Promise.race([closed, sleep(500, undefined, { ref: false })]);
  child.stdout.destroy();
  child.stderr.destroy();
  isOver = true;
  await played;

  if (hasFlooded(outcome)) outcome.ending = "flooded";
  return { ...outcome, exitCode: child.exitCode ?? child.signalCode ?? 0 };
}

function hasFlooded({ stdout, stderr }: Outcome): boolean {
  return stdout.length + stderr.length > MAX_OUTPUT_CHARS;
}

/**
 * A slow machine is not a hang. While the program is waiting for a free processor, we count only the processor
 * time that it gets. While it sleeps, we count the time on the clock.
 */
function hangDetector(timeoutSeconds: number, requestCount: () => number, family: () => ProcessInfo[]): () => boolean {
  let last = { time: performance.now(), cpuMs: 0, requests: 0 };
  let quietMs = 0;
  let totalMs = 0;

  return () => {
    const time = performance.now();
    if (time - last.time < 250) return false;
    const processes = family();
    const now = { time, cpuMs: processes.reduce((sum, { cpuMs }) => sum + cpuMs, 0), requests: requestCount() };

    // If the checker itself was held up, the program may have been waiting for it.
    const clockMs = Math.min(time - last.time, 400);
    const cpuMs = Math.min(Math.max(now.cpuMs - last.cpuMs, 10), clockMs);
    const spentMs = processes.some(({ isBusy }) => isBusy) ? cpuMs : clockMs;
    quietMs = now.requests > last.requests ? 0 : quietMs + spentMs;
    totalMs += spentMs;
    last = now;
    return quietMs > timeoutSeconds * 1000 || totalMs > timeoutSeconds * 4000;
  };
}

interface ProcessInfo {
  pid: number;
  isBusy: boolean;
  cpuMs: number;
}

/**
 * The program's live processes: those in its group, and those that left the group but still work in its scratch
 * project. Only Linux has /proc. Elsewhere the list is empty, so we go by the clock and kill just the group.
 */
function listProcesses(group: number, cwd: string): ProcessInfo[] {
  if (process.platform !== "linux") return [];
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    try {
      const fields = readStat(`/proc/${pid}`);
      const [state, , itsGroup] = fields;
      const isOurs = Number(itsGroup) === group || readlinkSync(`/proc/${pid}/cwd`) === cwd;
      if (!isOurs || state === "Z") return [];
      const ticks = Number(fields[11]) + Number(fields[12]);
      // A compiler's main thread sleeps while its other threads work.
      const states = readdirSync(`/proc/${pid}/task`).map((thread) => readStat(`/proc/${pid}/task/${thread}`)[0]);
      return { pid: Number(pid), isBusy: states.includes("R") || states.includes("D"), cpuMs: ticks * 10 };
    } catch {
      return []; // The process has ended, or belongs to another user.
    }
  });
}

/** The fields that follow the name of a process or a thread. A thread that has just ended has none. */
function readStat(folder: string): string[] {
  try {
    const stat = readFileSync(`${folder}/stat`, "utf8");
    return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  } catch {
    return [];
  }
}

function kill(pids: number[], signal = "SIGKILL"): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has already ended.
    }
  }
}
