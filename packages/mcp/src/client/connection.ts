/** One connection through the official SDK: the handshake, the list of tools, and calls. It is never reopened. */
import { setTimeout as sleep } from "node:timers/promises";
import { fetchThroughProxy, oneLine, type ToolContext, untilAborted } from "@mini-hermes/five-module/layer";
import type { CallToolResult, Tool as McpTool, Transport } from "@modelcontextprotocol/client";
import { Client, SdkHttpError, SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { ServerConfig } from "../config/entry.ts";
import { explain, isFromServer, isTimeout, redact } from "./explain.ts";
import { type Listing, listTools } from "./list-tools.ts";
import { ProcessTransport } from "./process-transport.ts";

export interface Timeouts {
  connectTimeoutMs: number;
  callTimeoutMs: number;
}

const CLIENT_INFO = { name: "mini-hermes", version: "1" };
const PING_MS = 3000;
const END_SESSION_MS = 1000;
const SLOW_START_ADVICE = " Run its command once by hand: it may need time to download.";

export class Connection {
  readonly ready: Promise<Listing>;
  /** Why it ended, if it has. */
  ended?: string;

  private client = new Client(CLIENT_INFO);
  private transport: Transport;
  private closing?: Promise<void>;
  private checking?: Promise<void>;

  constructor(
    private readonly config: ServerConfig,
    private readonly timeouts: Timeouts,
  ) {
    this.transport = createTransport(config);
    this.ready = this.start(timeouts.connectTimeoutMs);
  }

  /** "session-lost" means that the server has restarted or ended the session, and did not run the call. */
  async call(tool: McpTool, args: Record<string, unknown>, { signal, progress }: ToolContext) {
    const timeout = this.timeouts.callTimeoutMs;
    try {
      const result = await this.client.callTool(
        { name: tool.name, arguments: args },
        {
          toolDefinition: tool,
          // The SDK never removes its listener, and the turn's signal outlives many calls.
          signal: AbortSignal.any([signal]),
          timeout,
          resetTimeoutOnProgress: true,
          onprogress: ({ message, progress: done, total }) =>
            progress(message ? redact(message, this.config.secrets) : oneLine(total ? `${done}/${total}` : `${done}`)),
        },
      );
      return result as CallToolResult;
    } catch (error) {
      if (signal.aborted) throw error;
      if (error instanceof SdkHttpError && error.status === 404 && this.transport.sessionId) {
        await this.end("it no longer knows our session (HTTP 404).");
        return "session-lost";
      }
      const message = this.ended ?? this.explain(error, timeout);
      if (!isFromServer(error)) await this.checkAlive();
      throw new Error(message);
    }
  }

  async close(): Promise<void> {
    if (!this.ended && this.transport instanceof StreamableHTTPClientTransport) {
      // This lets the server free what it keeps for us.
      const ending = this.transport.terminateSession().catch(() => {});
      await Promise.race([ending, sleep(END_SESSION_MS, undefined, { ref: false })]);
    }
    await this.end("it was closed.");
  }

  private async start(timeout: number): Promise<Listing> {
    const isLocal = this.transport instanceof ProcessTransport;
    try {
      // One deadline for everything: the SDK's own covers a request, but not opening a stream.
      const listing = await untilAborted(AbortSignal.timeout(Math.ceil(timeout)), async () => {
        await this.handshake(timeout);
        return listTools(this.client, timeout);
      });
      this.client.onclose = () => void this.end(this.explain(undefined, 0));
      // A remote server that dies in mid-call only breaks a stream, and the call would wait out its time.
      if (!isLocal) this.client.onerror = () => void this.checkAlive();
      return listing;
    } catch (error) {
      await this.end(this.explain(error, timeout) + (isLocal && isTimeout(error) ? SLOW_START_ADVICE : ""));
      throw new Error(this.ended);
    }
  }

  /** We try the old handshake first. Most servers speak it, and some of them crash or hang on anything else. */
  private async handshake(timeout: number): Promise<void> {
    try {
      await this.client.connect(this.transport, { timeout });
    } catch (error) {
      // A server that only speaks a newer protocol answers the old handshake with an error.
      const isRefused = isFromServer(error) || (error instanceof SdkHttpError && error.status === 400);
      if (!isRefused) throw error;
      await this.transport.close();
      if (this.ended) throw error;
      this.client = new Client(CLIENT_INFO, { versionNegotiation: { mode: "auto" } });
      this.transport = createTransport(this.config);
      await this.client.connect(this.transport, { timeout });
    }
  }

  /** A slow tool and a frozen server look the same from outside. A ping tells them apart. */
  private async checkAlive(): Promise<void> {
    if (this.ended) return;
    const timeout = Math.min(PING_MS, this.timeouts.callTimeoutMs);
    // Protocol versions from 2026 on have `server/discover` in place of `ping`.
    const ping = this.client.getProtocolEra() === "modern" ? "discover" : "ping";
    this.checking ??= this.client[ping]({ timeout }).then(
      () => {},
      (error) => (isFromServer(error) ? undefined : this.end(this.explain(error, timeout))),
    );
    await this.checking;
    this.checking = undefined;
  }

  private end(reason: string): Promise<void> {
    this.ended ??= reason;
    // Closing calls `onclose`, which comes back here, so `closing` must be set first.
    this.closing ??= Promise.resolve().then(() => this.transport.close());
    return this.closing;
  }

  private explain(error: unknown, waitedMs: number): string {
    return explain(error, this.config, this.transport, waitedMs);
  }
}

/** A child process, Streamable HTTP, or the older HTTP with server-sent events. */
function createTransport({ target }: ServerConfig): Transport {
  if ("command" in target) return new ProcessTransport(target);
  const Http = target.type === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Http(new URL(target.url), { fetch: fetchThroughProxy, requestInit: { headers: target.headers } });
}
