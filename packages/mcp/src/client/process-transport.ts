/**
 * A local server, in a process group of its own, so that it cannot outlive the program.
 *
 * The SDK's own stdio transport stops only the process that it started. With `npx` or `uvx` that is a launcher,
 * and the real server stays behind. It also shares the terminal's group, where Ctrl-C would kill it.
 */
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { watchProcess } from "@mini-hermes/five-module/layer";
import type { Transport } from "@modelcontextprotocol/client";
import { ReadBuffer, serializeMessage } from "@modelcontextprotocol/client";
import spawn from "cross-spawn";
import type { Local } from "../config/entry.ts";

export interface ExitInfo {
  /** Why the process is gone, if it is. */
  exit?: string;
  stderr: string;
}

const HAS_GROUPS = process.platform !== "win32";
const GRACE_MS = 500;
const KEPT_STDERR = 16_384;

export function processTransport({ command, args, env, cwd }: Local): { transport: Transport; exitInfo(): ExitInfo } {
  const info: ExitInfo = { stderr: "" };
  const buffer = new ReadBuffer();
  let child: ChildProcess | undefined;
  let gone: Promise<unknown> = Promise.resolve();

  function receive(chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch {
      info.exit ??= "it sent a message of more than 10 MB";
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
      const watchdog = HAS_GROUPS && started.pid ? watchProcess(started.pid) : undefined;

      started.stdout?.on("data", receive);
      started.stderr?.setEncoding("utf8").on("data", (text: string) => {
        const all = info.stderr + text;
        // Cut at a space: half of a secret could no longer be recognised.
        info.stderr = all.length > KEPT_STDERR ? all.slice(-KEPT_STDERR).replace(/^\S*/, "") : all;
      });
      // A broken pipe means that it has exited, which the listeners below report.
      started.stdin?.on("error", () => {});
      started.on("error", () => {});
      started.once("exit", (code, signal) => {
        info.exit ??= signal ? `it was ended by ${signal}` : `it exited with code ${code}`;
        kill(started, "SIGKILL");
        void watchdog?.stop();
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
  // The SDK recognises a stdio transport by these two members, and chooses its version negotiation by that.
  Object.assign(transport, { pid: undefined, stderr: undefined });
  return { transport, exitInfo: () => info };
}

function kill(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, signal);
    else child.kill(signal);
  } catch {
    // The group is already empty.
  }
}
