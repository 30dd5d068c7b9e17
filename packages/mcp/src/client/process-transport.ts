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
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import spawn from "cross-spawn";
import type { Local } from "../config/entry.ts";

const HAS_GROUPS = process.platform !== "win32";
const GRACE_MS = 500;
const KEPT_STDERR = 16_384;

export class ProcessTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: Transport["onclose"];
  // The SDK recognises a stdio transport by these two members, and chooses its version negotiation by that.
  readonly pid = undefined;
  readonly stderr = undefined;
  /** Why the process is gone, if it is. */
  exit?: string;
  /** The end of what it wrote to stderr. */
  lastOutput = "";

  private readonly buffer = new ReadBuffer();
  private running?: { child: ChildProcess; gone: Promise<void>; stop(): unknown };

  constructor(private readonly target: Local) {}

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.target;
    const child = spawn(command, args, { env, cwd, detached: HAS_GROUPS, windowsHide: true });
    await once(child, "spawn");
    const { stop } = HAS_GROUPS && child.pid ? watchProcess(child.pid) : { stop: () => child.kill() };
    const gone = new Promise((resolve) => child.once("close", resolve)).then(() => this.onclose?.());
    this.running = { child, gone, stop };

    child.stdout?.on("data", (chunk: Buffer) => this.receive(chunk));
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      const all = this.lastOutput + text;
      // Cut at a space: half of a secret could no longer be recognised.
      this.lastOutput = all.length > KEPT_STDERR ? all.slice(-KEPT_STDERR).replace(/^\S*/, "") : all;
    });
    // A broken pipe means that it has exited, which the listener below reports.
    child.stdin?.on("error", () => {});
    child.on("error", () => {});
    child.once("exit", (code, signal) => {
      this.exit ??= signal ? `it was ended by ${signal}` : `it exited with code ${code}`;
      stop();
      // A process that left the group may still hold the pipes open.
      setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe?.destroy()), GRACE_MS).unref();
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.running?.child.stdin?.write(serializeMessage(message));
  }

  /** The order that the protocol asks for: we end its input, and then `stop` sends SIGTERM and SIGKILL. */
  async close(): Promise<void> {
    if (!this.running) return;
    const { child, gone, stop } = this.running;
    child.stdin?.end();
    await Promise.race([gone, sleep(GRACE_MS, undefined, { ref: false })]);
    await Promise.all([stop(), gone]);
  }

  private receive(chunk: Buffer): void {
    try {
      this.buffer.append(chunk);
    } catch {
      this.exit ??= "it sent a message of more than 10 MB";
      void this.close();
    }
    while (true) {
      try {
        const message = this.buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Many servers log to stdout by mistake. A line that is not a message is dropped.
      }
    }
  }
}
