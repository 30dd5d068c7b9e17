/** How we reach a server: a child process, Streamable HTTP, or the older HTTP with server-sent events. */
import { setTimeout as sleep } from "node:timers/promises";
import { fetchThroughProxy } from "@mini-hermes/five-module/layer";
import type { Transport } from "@modelcontextprotocol/client";
import { SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Local, Remote } from "../config/entry.ts";
import { type ExitInfo, processTransport } from "./process-transport.ts";

export interface Link {
  transport: Transport;
  exitInfo(): ExitInfo;
  /** Lets a remote server free what it keeps for this client. */
  endSession(): Promise<unknown>;
}

const END_SESSION_MS = 1000;

export function openTransport(target: Local | Remote): Link {
  const nothingMore = { exitInfo: () => ({ stderr: "" }), endSession: async () => {} };
  if ("command" in target) return { ...nothingMore, ...processTransport(target) };

  const url = new URL(target.url);
  const options = { fetch: fetchThroughProxy, requestInit: { headers: target.headers } };
  if (target.type === "sse") return { ...nothingMore, transport: new SSEClientTransport(url, options) };

  const transport = new StreamableHTTPClientTransport(url, options);
  const endSession = (): Promise<unknown> =>
    Promise.race([transport.terminateSession().catch(() => {}), sleep(END_SESSION_MS, undefined, { ref: false })]);
  return { ...nothingMore, transport, endSession };
}
