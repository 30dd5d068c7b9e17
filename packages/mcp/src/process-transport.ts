/**
 * A local server, in a process group of its own, so that it cannot outlive the program.
 *
 * The SDK's own stdio transport stops only the process that it started. With `npx` or `uvx` that is a launcher,
 * and the real server stays behind. It also shares the terminal's group, where Ctrl-C would kill it.
 */
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { ReadBuffer, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import spawn from "cross-spawn";
import type { Local } from "./entry.ts";

export interface LastWords {
  /** Why the process is gone, if it is. */
  exit?: string;
  stderr: string;
}

const HAS_GROUPS = process.platform !== "win32";
const GRACE_MS = 500;
const KEPT_STDERR = 16_384;

export function processTransport({ command, args, env, cwd }: Local): { transport: Transport; lastWords(): LastWords } {
  const words: LastWords = { stderr: "" };
  const buffer = new ReadBuffer();
  let child: ChildProcess | undefined;
  let gone: Promise<unknown> = Promise.resolve();

  function receive(chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch {
      words.exit ??= "it sent a message of more than 10 MB";
      void transport.close();
    }
    while (true) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        transport.onmessage?.(message);
      } catch {
        // Many servers log to stdout by mistake. A line that is not a message is dropped.
      }
    }
  }

  const transport: Transport = {
    async start() {
      const started = spawn(command, args, { env, cwd, detached: HAS_GROUPS, windowsHide: true });
      await once(started, "spawn");
      child = started;
      gone = new Promise((resolve) => started.once("close", resolve));
      const guard = watchdog(started);

      started.stdout?.on("data", receive);
      started.stderr?.setEncoding("utf8").on("data", (text: string) => {
        const all = words.stderr + text;
        // Cut at a space: half of a secret could no longer be recognised.
        words.stderr = all.length > KEPT_STDERR ? all.slice(-KEPT_STDERR).replace(/^\S*/, "") : all;
      });
      // A broken pipe means that it has exited, which the listeners below report.
      started.stdin?.on("error", () => {});
      started.on("error", () => {});
      started.once("exit", (code, signal) => {
        words.exit ??= signal ? `it was ended by ${signal}` : `it exited with code ${code}`;
        kill(started, "SIGKILL");
        guard?.kill("SIGKILL");
        // A process that left the group may still hold the pipes open.
        setTimeout(() => [started.stdout, started.stderr].map((pipe) => pipe?.destroy()), GRACE_MS).unref();
      });
      void gone.then(() => transport.onclose?.());
    },
    async send(message) {
      child?.stdin?.write(serializeMessage(message));
    },
    /** The order that the protocol asks for: end its input, then SIGTERM, then SIGKILL. */
    async close() {
      child?.stdin?.end();
      for (const signal of ["SIGTERM", "SIGKILL"] as const) {
        await Promise.race([gone, sleep(GRACE_MS, undefined, { ref: false })]);
        if (child?.exitCode === null && !child.signalCode) kill(child, signal);
      }
      await gone;
    },
  };
  return { transport, lastWords: () => words };
}

/** No handler of ours runs after SIGKILL, but our pipes do close. This shell waits for that, then ends the group. */
function watchdog({ pid }: ChildProcess): ChildProcess | undefined {
  if (!HAS_GROUPS) return undefined;
  const script = `read _; kill -s TERM -- -$0 && sleep 1 && kill -s KILL -- -$0`;
  const env = { PATH: process.env.PATH };
  const shell = spawn("/bin/sh", ["-c", script, `${pid}`], {
    env,
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  return shell.on("error", () => {});
}

function kill(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, signal);
    else child.kill(signal);
  } catch {
    // The group is already empty.
  }
}
