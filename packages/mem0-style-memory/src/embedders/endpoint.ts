/** Embeddings from any OpenAI-compatible server. Only the key in the settings is sent, never one from the environment. */
import { setTimeout as sleep } from "node:timers/promises";
import { ConfigError, fetchThroughProxy } from "@mini-hermes/five-module/layer";
import { withTimeout } from "../db/waiting.ts";

export interface Endpoint {
  /** For example https://api.openai.com/v1 or http://localhost:11434/v1. */
  baseURL: string;
  /** The name of the model. */
  name: string;
  apiKey?: string;
}

interface Reply {
  status: number;
  /** Missing if the request failed. */
  vectors?: number[][];
}

const TIMEOUT_MS = 30_000;
const RETRY_DELAY_MS = 250;
/** Statuses that may mean "too many texts" or "too long a text". llama.cpp answers 500 to a long text. */
const MAYBE_TOO_LARGE = [400, 413, 422, 500];
/** Every embedding model accepts this many characters. */
const SAFE_LENGTH = 200;

export function endpointEmbedder(endpoint: Endpoint): (texts: string[], signal?: AbortSignal) => Promise<number[][]> {
  const { origin, post } = createClient(endpoint);

  return async function embed(texts, signal) {
    let reply = await post(texts, signal);
    if (reply.status === 429 || reply.status >= 500) {
      await sleep(RETRY_DELAY_MS);
      reply = await post(texts, signal);
    }

    const maybeTooLarge = MAYBE_TOO_LARGE.includes(reply.status);
    if (maybeTooLarge && texts.length > 1) {
      const vectors: number[][] = [];
      for (const text of texts) vectors.push(...(await embed([text], signal)));
      return vectors;
    }

    // One text that is too long must not block the index for ever, so its start is embedded instead.
    const [text = ""] = texts;
    if (maybeTooLarge && text.length > SAFE_LENGTH) {
      const shortened = await post([text.slice(0, SAFE_LENGTH).toWellFormed()], signal);
      if (shortened.vectors) {
        // The server may simply have recovered. The length is the cause only if the whole text still fails.
        reply = await post(texts, signal);
        if (MAYBE_TOO_LARGE.includes(reply.status)) reply = shortened;
      }
    }

    if (reply.vectors) return reply.vectors;
    // The body of the error is left out, because some servers quote the key in it.
    throw new Error(`${origin} gave no embeddings (HTTP ${reply.status}). Check the address, the model and the key.`);
  };
}

function createClient({ baseURL, name, apiKey }: Endpoint) {
  const url = URL.canParse(baseURL) ? new URL(baseURL) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new ConfigError(
      "The embedder's baseURL must be a web address with no password, like http://localhost:8080/v1.",
    );
  }
  url.pathname = url.pathname.replace(/(\/embeddings)?\/*$/, "/embeddings");
  const { href, origin } = url;

  const headers: Record<string, string> = { "content-type": "application/json" };
  const key = apiKey?.trim();
  if (key && /[^!-~]/.test(key)) {
    throw new ConfigError("The embedder's key contains a space or a character outside ASCII. Copy the key again.");
  }
  if (key) headers.authorization = `Bearer ${key}`;

  async function request(input: string[], signal: AbortSignal): Promise<Reply> {
    // We send no `encoding_format`. Every server returns plain numbers by default, and Voyage refuses "float".
    const body = JSON.stringify({ model: name, input });
    const response = await fetchThroughProxy(href, { method: "POST", headers, body, signal, redirect: "error" });
    const json = await response.json().catch(() => signal.throwIfAborted());
    const data = (json as { data?: { index?: number; embedding: number[] }[] } | undefined)?.data;
    if (!response.ok || !Array.isArray(data)) return { status: response.status };
    const inOrder = data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0));
    return { status: response.status, vectors: inOrder.map(({ embedding }) => embedding) };
  }

  async function post(input: string[], parent?: AbortSignal): Promise<Reply> {
    try {
      const timedOut = `timed out after ${TIMEOUT_MS / 1000} seconds`;
      return await withTimeout(TIMEOUT_MS, timedOut, parent, (signal) => request(input, signal));
    } catch (error) {
      const { cause, message } = error as Error & { cause?: Error };
      throw new Error(`${origin} did not answer (${cause?.message || message}).`);
    }
  }

  return { origin, post };
}
