/** One connection through the official SDK: shake hands, list the tools, call them. Once ended, it stays ended. */
import type { ToolContext } from "@mini-hermes/five-module/layer";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { CallToolResult, Tool as Listed } from "@modelcontextprotocol/sdk/types.js";
import type { ServerConfig } from "./entry.ts";
import { explain, isAnswer, isTimeout } from "./explain.ts";
import { printable, redact } from "./redact.ts";
import { openTransport } from "./transport.ts";

export interface Connection {
  ready: Promise<Listed[]>;
  /** Why it ended, if it has. */
  ended(): string | undefined;
  call(name: string, args: Record<string, unknown>, context: ToolContext): Promise<CallToolResult>;
  close(): Promise<void>;
}

export interface Timeouts {
  connectTimeoutMs: number;
  callTimeoutMs: number;
}

const MAX_TOOLS = 500;
const PING_MS = 3000;
const SLOW_START_ADVICE = " Run its command once by hand: it may need time to download.";

export function connect(config: ServerConfig, { connectTimeoutMs, callTimeoutMs }: Timeouts): Connection {
  const client = new Client({ name: "mini-hermes", version: "1" });
  const link = openTransport(config.target);
  const why = (error: unknown, waitedMs: number): string => explain(error, config, link.lastWords(), waitedMs);
  let reason: string | undefined;
  let closing: Promise<void> | undefined;
  let checking: Promise<void> | undefined;

  function end(because: string): Promise<void> {
    reason ??= because;
    closing ??= Promise.resolve().then(() => link.transport.close());
    return closing;
  }

  /** A slow tool and a frozen server look the same from outside. A ping tells them apart. */
  function checkAlive(): Promise<void> {
    const waitMs = Math.min(PING_MS, callTimeoutMs);
    checking ??= client
      .ping({ timeout: waitMs })
      .then(undefined, (error) => (isAnswer(error) ? undefined : end(why(error, waitMs))))
      .then(() => {
        checking = undefined;
      });
    return checking;
  }

  async function start(): Promise<Listed[]> {
    // One deadline for everything: the SDK's own covers a request, but not opening a stream.
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(reject, connectTimeoutMs, new DOMException("", "TimeoutError"));
    });
    try {
      const options = { timeout: connectTimeoutMs };
      const listed = client.connect(link.transport, options).then(() => listTools(client, options));
      const tools = await Promise.race([listed, deadline]);
      client.onclose = () => void end(why(undefined, 0));
      // A remote server that dies in mid-call only breaks a stream, and the call would wait out its time.
      if ("url" in config.target) client.onerror = () => void (reason ?? checkAlive());
      return tools;
    } catch (error) {
      const isSlow = "command" in config.target && isTimeout(error);
      await end(why(error, connectTimeoutMs) + (isSlow ? SLOW_START_ADVICE : ""));
      throw new Error(reason);
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    ready: start(),
    ended: () => reason,
    async call(name, args, { signal, progress }) {
      try {
        const result = await client.callTool({ name, arguments: args }, undefined, {
          // The SDK never removes its listener, and the turn's signal outlives many calls.
          signal: AbortSignal.any([signal]),
          timeout: callTimeoutMs,
          resetTimeoutOnProgress: true,
          onprogress: ({ message, progress: done, total }) =>
            progress(message ? redact(message, config.secrets) : printable(total ? `${done}/${total}` : `${done}`)),
        });
        return result as CallToolResult;
      } catch (error) {
        if (signal.aborted) throw error;
        const message = reason ?? why(error, callTimeoutMs);
        if (!reason && !isAnswer(error)) await checkAlive();
        throw new Error(message);
      }
    },
    async close() {
      if (!reason) await link.sayGoodbye();
      await end("it was closed.");
    },
  };
}

async function listTools(client: Client, options: { timeout: number }): Promise<Listed[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const tools = new Map<string, Listed>();
  let cursor: string | undefined;
  do {
    const page = await client.listTools({ cursor }, options);
    for (const tool of page.tools) tools.set(tool.name, tool);
    if (tools.size > MAX_TOOLS) throw new Error(`it lists more than ${MAX_TOOLS} tools`);
    cursor = page.nextCursor;
  } while (cursor);
  // A tool that only runs as an MCP "task" cannot be called this way, so the model is not offered it.
  return [...tools.values()].filter((tool) => tool.execution?.taskSupport !== "required");
}
