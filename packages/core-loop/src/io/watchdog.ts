/**
 * Ends everything that a command started, when asked to or when this program ends.
 *
 * An exit handler cannot wait between TERM and KILL, and it never runs after `kill -9`. So we start a small second
 * process, the watchdog, which reads a pipe from this one. When the pipe closes, for any reason, it ends the command.
 */
import { spawn } from "node:child_process";
import type { Socket } from "node:net";

// `timeout` and `set -m` leave the command's process group but stay in its session, so we find its members in /proc.
const SCRIPT = String.raw`
leader=$1
members() {
  if [ -e /proc/self/stat ]; then grep -lsE "\) [^Z] [0-9]+ [0-9]+ $leader [^)]*$" /proc/[0-9]*/stat | cut -d/ -f3
  elif kill -s 0 -- "-$leader"; then echo "-$leader"; fi
}
while read -r _; do [ -n "$(members)" ] || exit; done
kill -s TERM -- $(members)
for _ in 1 2 3 4 5 6 7 8 9 10; do [ -n "$(members)" ] || exit; sleep 0.1; done
kill -s KILL -- "-$leader" $(members)
`;

export interface Watchdog {
  /** Sends TERM, then KILL a second later. Resolves when that is done. */
  stop(): Promise<void>;
  /** The command has ended. What it left in the background may run on, until this program ends. */
  release(): void;
}

/** `leader` is the id of a process that was started `detached`, and so leads its own session. */
export function watchProcess(leader: number): Watchdog {
  const watchdog = spawn("/bin/sh", ["-c", SCRIPT, "watchdog", String(leader)], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
  });
  const gone = new Promise((resolve) => watchdog.on("exit", resolve).on("error", resolve));
  watchdog.stdin.on("error", () => {});

  return {
    async stop() {
      watchdog.ref();
      watchdog.stdin.end();
      // Without this, a watchdog that failed to start would leave the command running.
      if ((await gone) instanceof Error) process.kill(-leader, "SIGKILL");
    },
    release() {
      // Each line makes the watchdog exit if no process is left. Otherwise it could later kill a reused process id.
      const ask = (): boolean => watchdog.stdin.write("\n");
      const asking = setInterval(ask, 2000).unref();
      void gone.then(() => clearInterval(asking));
      ask();
      watchdog.unref();
      (watchdog.stdin as Socket).unref();
    },
  };
}
