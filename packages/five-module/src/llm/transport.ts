/**
 * The `fetch` that we give the SDK. Node's own ignores proxy variables, gives up on a slow local model after
 * five minutes, and would hand the SDK an error body of any size, which it drops unless it has OpenAI's shape.
 */
import type { IncomingMessage, RequestOptions } from "node:http";
import type { ClientOptions } from "openai";
import { errorIn } from "./bad-reply.ts";
import { proxyFor, tunnelRefused } from "./proxy.ts";

const MAX_ERROR_BYTES = 16 * 1024;

export async function transport(baseURL: string): Promise<ClientOptions["fetch"]> {
  const target = new URL(baseURL);
  const { request } = target.protocol === "https:" ? await import("node:https") : await import("node:http");
  const proxy = await proxyFor(target, process.env);

  function send(
    url: string,
    options: RequestOptions,
    body: string,
    signal?: AbortSignal | null,
  ): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      const connecting = new AbortController();
      let isAnswered = false;
      const sending = request(url, { ...options, agent: proxy?.agent(connecting.signal) }, (response) => {
        isAnswered = true;
        resolve(response);
      });
      const fail = (cause: unknown): void =>
        reject(proxy ? new Error(`Through the proxy in ${proxy.variable}.`, { cause }) : cause);

      // A kept connection that the server has since closed is no fault. llama.cpp closes one after every stream.
      sending.on("error", (error) => {
        if (sending.reusedSocket && !isAnswered && !signal?.aborted) resolve(send(url, options, body, signal));
        else fail(error);
      });
      // Not the `signal` option: once the response is in, that raises its error on a socket nobody listens to.
      signal?.addEventListener("abort", () => {
        if (!sending.socket) connecting.abort();
        sending.destroy();
        reject(signal.reason);
      });
      // Otherwise the proxy's refusal would pass for the provider's.
      sending.on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
        if (statusCode !== 200) fail(tunnelRefused(statusCode));
      });
      sending.end(body);
    });
  }

  return async (url, { method, headers, body, signal } = {}) => {
    const options = { method, headers: Object.fromEntries(new Headers(headers)) };
    const response = await send(String(url), options, wellFormed(String(body)), signal);

    const { statusCode: status = 500 } = response;
    const init = { status: Math.min(status, 599), headers: headersOf(response) };
    if (status < 300) return new Response(streamOf(response), { ...init, status: 200 });
    // A redirect is not followed, because the key would go with it.
    const { location } = response.headers;
    const text = await startOf(response);
    const error = errorIn(location ? `It redirects to ${location}` : text);
    return new Response(JSON.stringify({ error }), init);
  };
}

/** Half a surrogate pair anywhere gets a 400 from DeepSeek. `JSON.stringify` writes only those as `\udXXX`. */
function wellFormed(json: string): string {
  if (!json.includes("\\ud")) return json;
  return json.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (found) => (found === "\\\\" ? found : "\\ufffd"));
}

function headersOf({ headers }: IncomingMessage): [string, string][] {
  return ["content-type", "retry-after", "retry-after-ms"].map((name) => [name, String(headers[name] ?? "")]);
}

/** Handed the response itself, `Response` would copy every piece. */
function streamOf(response: IncomingMessage): ReadableStream<Uint8Array> {
  const pieces = response[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await pieces.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void response.destroy(),
  });
}

/** Stops reading at the cap, before anything is decoded. */
async function startOf(response: IncomingMessage): Promise<string> {
  let bytes = Buffer.alloc(0);
  try {
    for await (const piece of response) {
      bytes = Buffer.concat([bytes, piece]);
      if (bytes.length >= MAX_ERROR_BYTES) break;
    }
  } catch {
    // The status is the news. A body that breaks off does not change it.
  }
  return bytes.toString("utf8", 0, MAX_ERROR_BYTES);
}
