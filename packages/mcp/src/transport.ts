/** The way to a server: a child process, Streamable HTTP, or the older HTTP with server-sent events. */
import { setTimeout as sleep } from "node:timers/promises";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { Local, Remote } from "./entry.ts";
import { type LastWords, processTransport } from "./process-transport.ts";

export interface Link {
  transport: Transport;
  lastWords(): LastWords;
  /** Lets a remote server free what it keeps for this client. */
  sayGoodbye(): Promise<unknown>;
}

const GOODBYE_MS = 1000;

export function openTransport(target: Local | Remote): Link {
  const silent = { lastWords: () => ({ stderr: "" }), sayGoodbye: async () => {} };
  if ("command" in target) return { ...silent, ...processTransport(target) };

  const url = new URL(target.url);
  const options = { requestInit: { headers: target.headers } };
  if (target.type === "sse") return { ...silent, transport: new SSEClientTransport(url, options) };

  const transport = new StreamableHTTPClientTransport(url, options);
  const sayGoodbye = (): Promise<unknown> =>
    Promise.race([transport.terminateSession().catch(() => {}), sleep(GOODBYE_MS, undefined, { ref: false })]);
  return { ...silent, transport, sayGoodbye };
}
