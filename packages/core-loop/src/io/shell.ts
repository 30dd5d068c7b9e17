/** Runs a command that a model wrote. The command may never end, print without end, or wait for a person. */
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { constants } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import type { Readable } from "node:stream";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { collectOutput, reportLines } from "./shell-output.ts";
import { watchProcess } from "./watchdog.ts";

export interface ShellOptions {
  cwd: string;
  signal: AbortSignal;
  env(): NodeJS.ProcessEnv;
  progress(line: string): void;
  /** Later steps pass this to start the command inside a sandbox. */
  wrapCommand?(argv: string[]): string[];
}

export interface ShellResult {
  /** Standard output and standard error, in the order written. The middle of a long output is dropped. */
  output: string;
  /** As in a shell, this is 128 plus the signal's number if a signal ended the command. */
  exitCode: number;
  timedOut: boolean;
  /** Ends what the command left in the background, which would otherwise run until this program ends. */
  stopLeftovers(): Promise<void>;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** After an interrupt, we wait this long for the command's last output. The watchdog goes on to kill it. */
const INTERRUPT_WAIT_MS = 800;

/** Editors, pagers and password prompts do not use standard input, so each must be turned off. */
const NON_INTERACTIVE = {
  EDITOR: "false",
  VISUAL: "false",
  GIT_EDITOR: "false",
  GIT_SEQUENCE_EDITOR: "false",
  PAGER: "cat",
  GIT_PAGER: "cat",
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  DEBIAN_FRONTEND: "noninteractive",
  TERM: "dumb",
};

/** When `options.signal` fires, the command is stopped and the result has its output so far. */
export async function runShell(
  command: string,
  options: ShellOptions,
  { timeoutMs }: { timeoutMs?: number } = {},
): Promise<ShellResult> {
  const { cwd, signal } = options;
  signal.throwIfAborted();
  const child = startShell(command, options);
  if (!child.pid) {
    const [error] = await once(child, "error");
    throw new Error(`The shell could not start in ${cwd} (${error.code}). Check that the folder exists.`);
  }
  const watchdog = watchProcess(child.pid);

  const output = collectOutput();
  const lines = reportLines((line) => options.progress(line));
  child.stdout.on("data", output.add).on("data", lines.add);
  const outputClosed = new Promise((resolve) => child.stdout.on("close", resolve).on("error", resolve));

  let timedOut = false;
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => {
    stopping ??= watchdog.stop();
    return stopping;
  };
  const onTimeout = (): void => {
    timedOut = true;
    void stop();
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(onTimeout, Math.min(timeoutMs, LONGEST_TIMER_MS));

  const finished = new AbortController();
  const gaveUpWaiting = new Promise((resolve) => {
    const onInterrupt = (): void => {
      void stop();
      setTimeout(resolve, INTERRUPT_WAIT_MS).unref();
    };
    signal.addEventListener("abort", onInterrupt, { signal: finished.signal });
  });
  const ended = once(child, "exit").then(async () => {
    clearTimeout(timer);
    await stopping;
    // A background process can hold the pipe open for ever, so we only wait briefly for the last output.
    await Promise.race([outputClosed, sleep(500, undefined, { ref: false }).then(() => setImmediate())]);
  });
  await Promise.race([ended, gaveUpWaiting]);
  finished.abort();

  child.stdout.removeAllListeners("data").resume();
  if (!child.stdout.destroyed) (child.stdout as Socket).unref();
  if (!stopping) watchdog.release();
  lines.end();
  const exitCode = child.exitCode ?? 128 + constants.signals[child.signalCode ?? "SIGKILL"];
  return { output: output.text(), exitCode, timedOut, stopLeftovers: stop };
}

function startShell(command: string, options: ShellOptions): ChildProcessByStdio<null, Readable, null> {
  if (process.platform === "win32") throw new Error("Commands need a POSIX shell. On Windows, run inside WSL.");
  if (command.includes("\0")) throw new Error(String.raw`A command cannot hold a NUL character. Use printf '\0'.`);
  const argv = [findShell(), "-c", command];
  const [program, ...args] = [...launcher(), "shell", ...(options.wrapCommand?.(argv) ?? argv)];
  const env = { ...options.env(), ...NON_INTERACTIVE };
  try {
    // `detached` gives the command its own session, so it has no terminal from which to read the user's typing.
    return spawn(program, args, { cwd: options.cwd, env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "E2BIG") throw error;
    throw new Error("The command is too long for the system. Write it to a file, and run that.");
  }
}

/**
 * A small shell script that sends stderr into stdout, which keeps their order, and then runs the command with `exec`.
 * It runs outside any sandbox, so it does not use `PATH`, where an earlier command may have put a program.
 */
function launcher(): [string, ...string[]] {
  if (!existsSync("/bin/bash")) return ["/bin/sh", "-c", 'exec "$@" 2>&1'];
  // Node's pipes are sockets, on which `echo >/dev/stderr` fails. `cat` puts a real pipe in between.
  return ["/bin/bash", "-pc", `exec "$@" > >(trap '' TERM; command -p cat <&0 &) 2>&1`];
}

function findShell(): string {
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(isAbsolute), "/bin"];
  return folders.map((folder) => join(folder, "bash")).find(existsSync) ?? "/bin/sh";
}
