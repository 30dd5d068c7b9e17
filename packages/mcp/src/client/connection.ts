/** One connection through the official SDK: the handshake, the list of tools, and calls. It is never reopened. */
import { oneLine, type ToolContext } from "@mini-hermes/five-module/layer";
import type { CallToolResult, Tool as McpTool } from "@modelcontextprotocol/client";
import { Client, SdkHttpError } from "@modelcontextprotocol/client";
import { z } from "zod";
import type { ServerConfig } from "../config/entry.ts";
import { redact } from "../config/redact.ts";
import { explain, isFromServer, isTimeout } from "./explain.ts";
import { checkTool } from "./tool-schema.ts";
import { openTransport } from "./transport.ts";

export interface Connection {
  ready: Promise<Listing>;
  /** Why it ended, if it has. */
  ended(): string | undefined;
  /** "session-lost" means that the server has restarted or ended the session, and did not run the call. */
  call(tool: McpTool, args: Record<string, unknown>, context: ToolContext): Promise<CallToolResult | "session-lost">;
  close(): Promise<void>;
}

export interface Listing {
  tools: McpTool[];
  /** For each tool that was left out, its name and the reason. */
  unusable: string[];
  instructions: string;
}

export interface Timeouts {
  connectTimeoutMs: number;
  callTimeoutMs: number;
}

const CLIENT_INFO = { name: "mini-hermes", version: "1" };
const MAX_TOOLS = 500;
const PING_MS = 3000;
const SLOW_START_ADVICE = " Run its command once by hand: it may need time to download.";

export function connect(config: ServerConfig, { connectTimeoutMs, callTimeoutMs }: Timeouts): Connection {
  let client = new Client(CLIENT_INFO);
  let link = openTransport(config.target);
  const why = (error: unknown, waitedMs: number): string => explain(error, config, link.exitInfo(), waitedMs);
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
    // Protocol versions from 2026 on have `server/discover` in place of `ping`.
    const ping = () =>
      client.getProtocolEra() === "modern" ? client.discover({ timeout: waitMs }) : client.ping({ timeout: waitMs });
    checking ??= ping()
      .then(undefined, (error) => (isFromServer(error) ? undefined : end(why(error, waitMs))))
      .then(() => {
        checking = undefined;
      });
    return checking;
  }

  /** We try the old handshake first. Most servers speak it, and some of them crash or hang on anything else. */
  async function handshake(options: { timeout: number }): Promise<void> {
    try {
      await client.connect(link.transport, options);
    } catch (error) {
      if (!refusesHandshake(error)) throw error;
      await link.transport.close();
      if (reason) throw error;
      client = new Client(CLIENT_INFO, { versionNegotiation: { mode: "auto" } });
      link = openTransport(config.target);
      await client.connect(link.transport, options);
    }
  }

  async function start(): Promise<Listing> {
    // One deadline for everything: the SDK's own covers a request, but not opening a stream.
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(reject, connectTimeoutMs, new DOMException("", "TimeoutError"));
    });
    try {
      const options = { timeout: connectTimeoutMs };
      const listed = handshake(options).then(() => listTools(client, options));
      const listing = await Promise.race([listed, deadline]);
      client.onclose = () => void end(why(undefined, 0));
      // A remote server that dies in mid-call only breaks a stream, and the call would wait out its time.
      if ("url" in config.target) client.onerror = () => void (reason ?? checkAlive());
      return listing;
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
    async call(tool, args, { signal, progress }) {
      try {
        const result = await client.callTool(
          { name: tool.name, arguments: args },
          {
            toolDefinition: tool,
            // The SDK never removes its listener, and the turn's signal outlives many calls.
            signal: AbortSignal.any([signal]),
            timeout: callTimeoutMs,
            resetTimeoutOnProgress: true,
            onprogress: ({ message, progress: done, total }) =>
              progress(message ? redact(message, config.secrets) : oneLine(total ? `${done}/${total}` : `${done}`)),
          },
        );
        return result as CallToolResult;
      } catch (error) {
        if (signal.aborted) throw error;
        if (error instanceof SdkHttpError && error.status === 404 && link.transport.sessionId) {
          await end("it no longer knows our session (HTTP 404).");
          return "session-lost";
        }
        const message = reason ?? why(error, callTimeoutMs);
        if (!reason && !isFromServer(error)) await checkAlive();
        throw new Error(message);
      }
    },
    async close() {
      if (!reason) await link.endSession();
      await end("it was closed.");
    },
  };
}

/** A server that only speaks a newer protocol answers the old handshake with an error. */
function refusesHandshake(error: unknown): boolean {
  return isFromServer(error) || (error instanceof SdkHttpError && error.status === 400);
}

/** The SDK's own `listTools` rejects the whole list if one tool is malformed, so we check the tools one by one. */
const toolsPage = z.looseObject({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

async function listTools(client: Client, options: { timeout: number }): Promise<Listing> {
  const instructions = client.getInstructions() ?? "";
  if (!client.getServerCapabilities()?.tools) return { tools: [], unusable: [], instructions };

  const tools = new Map<string, McpTool>();
  const unusable = new Set<string>();
  let cursor: string | undefined;
  do {
    const page = await client.request({ method: "tools/list", params: { cursor } }, toolsPage, options);
    for (const listed of page.tools) {
      const checked = checkTool(listed);
      if (typeof checked === "string") unusable.add(checked);
      // A tool that only runs as an MCP "task" cannot be called by us, so the model is not offered it.
      else if (checked.execution?.taskSupport !== "required") tools.set(checked.name, checked);
    }
    if (tools.size + unusable.size > MAX_TOOLS) throw new Error(`it lists more than ${MAX_TOOLS} tools`);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return { tools: [...tools.values()], unusable: [...unusable], instructions };
}
