/**
 * Sends one HTTP request to a model's server.
 *
 * It uses `node:http` and not `fetch`, because `fetch` gives up on a slow local model after five minutes.
 */
import type { IncomingMessage } from "node:http";
import { proxyFor } from "@mini-hermes/core-loop/parts";
import { withLinkedSignal } from "../base/abort.ts";
import { tryParse } from "../base/json.ts";
import { httpError } from "./provider-error.ts";

export interface HttpRequest {
  url: URL;
  headers: Record<string, string>;
  /** It is sent as JSON with POST. Without it, the method is GET. */
  body?: object;
  signal: AbortSignal;
}

const MAX_ERROR_BYTES = 16 * 1024;
const MAX_JSON_BYTES = 16 * 1024 * 1024;

type Client = Pick<typeof import("node:http"), "request">;
/** Loaded on first use, so that a program which calls no model starts sooner. */
const clients: Record<string, Promise<Client>> = {};

/** Resolves when the headers of a successful response have arrived. Any other status is thrown. */
export async function sendHttp(request: HttpRequest): Promise<IncomingMessage> {
  const response = await open(request);
  const { statusCode: status = 500, headers } = response;
  if (status < 300) return response;
  const text = await readAtMost(response, MAX_ERROR_BYTES);
  // A redirect is not followed, because the key would go with it.
  throw httpError(status, headers.location ? `It redirects to ${headers.location}` : text, headers);
}

/** Undefined if the response is not JSON. */
export function getJson(url: URL, headers: HttpRequest["headers"], timeoutMs: number, signal?: AbortSignal) {
  return withLinkedSignal([signal], async (controller): Promise<unknown> => {
    const timer = setTimeout(() => controller.abort(new Error("Timed out.")), timeoutMs);
    try {
      return tryParse(await readAtMost(await sendHttp({ url, headers, signal: controller.signal }), MAX_JSON_BYTES));
    } finally {
      clearTimeout(timer);
    }
  });
}

/** The address of a route. A query in the base URL, such as Azure's `api-version`, stays at the end. */
export function routeUnder(baseURL: string, path: string): URL {
  const url = new URL(baseURL);
  url.pathname = url.pathname.replace(/\/$/, "") + path;
  return url;
}

async function open({ url, headers, body, signal }: HttpRequest): Promise<IncomingMessage> {
  clients[url.protocol] ??= url.protocol === "https:" ? import("node:https") : import("node:http");
  const { request } = await (clients[url.protocol] as Promise<Client>);
  const proxy = await proxyFor(url, process.env);
  const json = body && wellFormed(JSON.stringify(body));
  const method = json ? "POST" : "GET";
  signal.throwIfAborted();

  const send = (): Promise<IncomingMessage> =>
    new Promise((resolve, reject) => {
      const tunnel = proxy && new AbortController();
      let isAnswered = false;
      const sending = request(url, { method, headers, agent: tunnel && proxy.agent(tunnel.signal) }, (response) => {
        isAnswered = true;
        resolve(response);
      });
      const fail = (cause: unknown): void => {
        const route = proxy ? ` Through the proxy in ${proxy.variable}.` : "";
        reject(new Error(`Connection error.${route}`, { cause }));
      };

      sending.on("error", (error) => {
        // The server may have closed a connection that we kept open. llama.cpp does that after every stream.
        if (sending.reusedSocket && !isAnswered && !signal.aborted) resolve(send());
        else fail(error);
      });
      // The `signal` option is not used, because after the response has arrived it raises an error that nobody handles.
      signal.addEventListener("abort", () => {
        if (!sending.socket) tunnel?.abort();
        sending.destroy();
        reject(signal.reason);
      });
      // Without this, the proxy's refusal would be reported as the provider's.
      sending.on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
        if (statusCode !== 200) fail(tunnelRefused(statusCode));
      });
      sending.end(json);
    });
  return send();
}

function tunnelRefused(status: number): Error {
  const fields = status === 403 || status === 407 ? { status } : { code: "ECONNABORTED" };
  return Object.assign(new Error(`It refused the connection (${status}).`), fields);
}

/** DeepSeek refuses a body with half of a surrogate pair. `JSON.stringify` writes only such halves as `\udXXX`. */
function wellFormed(json: string): string {
  if (!json.includes("\\ud")) return json;
  return json.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (found) => (found === "\\\\" ? found : "\\ufffd"));
}

async function readAtMost(response: IncomingMessage, maxBytes: number): Promise<string> {
  const pieces: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const piece of response) {
      pieces.push(piece);
      bytes += piece.length;
      if (bytes >= maxBytes) break;
    }
  } catch {
    // If the body breaks off, the status and the part that arrived are still worth reporting.
  }
  return Buffer.concat(pieces).toString("utf8", 0, maxBytes);
}
