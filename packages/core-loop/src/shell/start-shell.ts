/** Starts a command that nobody is watching: it has no input and no terminal, so it cannot wait for a person. */
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Readable } from "node:stream";
import type { ToolContext } from "../tool.ts";

/** Editors, pagers and password prompts find the person by other ways than standard input. */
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

export type Shell = ChildProcessByStdio<null, Readable, null>;

export function startShell(command: string, context: Pick<ToolContext, "cwd" | "env" | "wrapCommand">): Shell {
  if (process.platform === "win32") throw new Error("Commands need a POSIX shell. On Windows, run inside WSL.");
  if (command.includes("\0")) throw new Error(String.raw`A command cannot hold a NUL character. Use printf '\0'.`);
  const [program, ...args] = [...launcher(), "shell", ...context.wrapCommand([findShell(), "-c", command])];
  const env = { ...context.env(), ...UNATTENDED };
  try {
    // `detached` gives the command a session of its own, with no terminal to read the user's typing from.
    return spawn(program, args, { cwd: context.cwd, env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "E2BIG") throw error;
    throw new Error("The command is too long for the system. Write it to a file, and run that.");
  }
}

/** For a shell that got no process id. */
export async function startFailure(shell: Shell, cwd: string): Promise<Error> {
  const [error] = await once(shell, "error");
  return new Error(`The shell could not start in ${cwd} (${error.code}). Check that the folder exists.`);
}

/**
 * Joins the two output streams, which keeps their order, and then becomes the command.
 * This runs outside any sandbox, so it takes nothing from `PATH`, where a command may have put a program.
 */
function launcher(): [string, ...string[]] {
  if (!existsSync("/bin/bash")) return ["/bin/sh", "-c", 'exec "$@" 2>&1'];
  // Node's pipes are sockets, on which `echo >/dev/stderr` fails. `cat` puts a true pipe in between.
  return ["/bin/bash", "-pc", `exec "$@" > >(trap '' TERM; command -p cat <&0 &) 2>&1`];
}

function findShell(): string {
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(isAbsolute), "/bin"];
  return folders.map((folder) => join(folder, "bash")).find(existsSync) ?? "/bin/sh";
}
