/** Embeddings from any OpenAI-compatible server. It gets the key that it was given, and none from the environment. */
import { ConfigError } from "@mini-hermes/five-module/layer";

export interface Endpoint {
  /** Such as https://api.openai.com/v1 or http://localhost:11434/v1. */
  baseURL: string;
  /** The model. */
  name: string;
  apiKey?: string;
}

const TIMEOUT_MS = 30_000;
/** llama.cpp answers 500 to a text that is too long. */
const TOO_MUCH = [400, 413, 422, 500];
const FITS_ANY_MODEL = 200;

export function endpointEmbedder({ baseURL, name, apiKey }: Endpoint) {
  const base = URL.canParse(baseURL) ? new URL(baseURL) : undefined;
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password) {
    throw new ConfigError(
      "The embedder's baseURL must be a web address with no password, like http://localhost:8080/v1.",
    );
  }
  const key = apiKey?.trim();
  if (key && /[^!-~]/.test(key)) throw new ConfigError("The embedder's key holds a character that no key has.");
  const url = new URL(base);
  url.pathname = base.pathname.replace(/(\/embeddings)?\/*$/, "/embeddings");

  return async function embed(input: string[], signal?: AbortSignal): Promise<number[][]> {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model: name, input, encoding_format: "float" }),
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
      redirect: "error",
    }).catch((error: Error) => {
      throw new Error(
        `${url.origin} did not answer (${(error.cause as Error | undefined)?.message || error.message}).`,
      );
    });
    // The body of an error is left out, because servers quote the key in it.
    const body = (await response.json().catch(() => undefined)) as { data?: { index?: number; embedding: number[] }[] };
    // Servers limit both the batch and the text. One long text must not hold up the index for ever.
    if (TOO_MUCH.includes(response.status) && (input.length > 1 || input.join("").length > FITS_ANY_MODEL)) {
      const smaller = input.length > 1 ? input : [input.join("").slice(0, FITS_ANY_MODEL).toWellFormed()];
      const vectors: number[][] = [];
      for (const text of smaller) vectors.push(...(await embed([text], signal)));
      return vectors;
    }
    if (!response.ok || !Array.isArray(body?.data)) {
      throw new Error(`${url.origin} gave no embeddings (HTTP ${response.status}). Check the address, model and key.`);
    }
    return body.data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding);
  };
}
