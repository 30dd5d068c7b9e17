/** Runs a command that nobody is watching: it can ask for nothing, and it can always be stopped. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { constants } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { ToolContext } from "../tool.ts";
import { headAndTail, lineByLine } from "./output.ts";
import { watch } from "./watchdog.ts";

export interface ShellResult {
  /** Standard output and standard error, in the order written. The middle of a long output is dropped. */
  output: string;
  /** As in a shell, 128 plus the signal's number if a signal ended the command. */
  exitCode: number;
  timedOut: boolean;
}

/** An editor, a pager or a password prompt would wait for a person who is not there. */
const UNATTENDED = {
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

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** When `context.signal` fires, the command is stopped and the result holds its output so far. */
export async function runShell(
  command: string,
  context: Pick<ToolContext, "cwd" | "signal" | "env" | "progress" | "wrapCommand">,
  { timeoutMs }: { timeoutMs?: number } = {},
): Promise<ShellResult> {
  const { cwd, signal } = context;
  signal.throwIfAborted();
  const { shell, launcher } = findShell();
  const argv = context.wrapCommand([shell, "-c", command]);
  const env = { ...context.env(), ...UNATTENDED };
  // `detached` gives the command a session of its own, with no terminal to read the user's typing from.
  const options = { cwd, env, detached: true };
  const child = spawn(shell, ["-c", launcher, "shell", ...argv], { ...options, stdio: ["ignore", "pipe", "ignore"] });
  if (!child.pid) {
    const [error] = await once(child, "error");
    throw new Error(`The shell could not start in ${cwd} (${error.code}). Check that the folder exists.`);
  }
  const watchdog = watch(child.pid);

  const kept = headAndTail();
  const lines = lineByLine((line) => context.progress(line));
  child.stdout.on("data", kept.add).on("data", lines.add);
  const drained = new Promise((resolve) => child.stdout.on("close", resolve).on("error", resolve));

  let timedOut = false;
  let stopping: Promise<void> | undefined;
  const stop = (): void => {
    stopping ??= watchdog.stop();
  };
  const timeOut = (): void => {
    timedOut = true;
    stop();
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(timeOut, Math.min(timeoutMs, LONGEST_TIMER_MS));
  signal.addEventListener("abort", stop);

  const [code, endedBy] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  clearTimeout(timer);
  signal.removeEventListener("abort", stop);
  await stopping;

  // A background child can hold the pipe open for ever, so the wait for the last output is short.
  await Promise.race([drained, sleep(500, undefined, { ref: false }).then(() => setImmediate())]);
  child.stdout.removeAllListeners("data").resume();
  if (!child.stdout.destroyed) (child.stdout as Socket).unref();
  if (!stopping) watchdog.release();
  lines.end();
  return { output: kept.text(), exitCode: code ?? 128 + constants.signals[endedBy], timedOut };
}

/** The launcher joins the two output streams, which keeps their order, and then becomes the command. */
function findShell(): { shell: string; launcher: string } {
  if (process.platform === "win32") throw new Error("Commands need a POSIX shell. On Windows, run inside WSL.");
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(isAbsolute), "/bin"];
  const bash = folders.map((folder) => join(folder, "bash")).find(existsSync);
  if (!bash) return { shell: "/bin/sh", launcher: 'exec "$@" 2>&1' };
  // Node's pipes are sockets, on which `echo >/dev/stderr` fails. `cat` puts a true pipe in between.
  return { shell: bash, launcher: `exec "$@" > >(trap '' TERM; cat <&0 &) 2>&1` };
}
