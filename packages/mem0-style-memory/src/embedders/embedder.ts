/** An embedder turns texts into vectors. It is given as a function, or as plain settings that name one. */
import { ConfigError } from "@mini-hermes/five-module/layer";
import { type Endpoint, endpointEmbedder } from "./endpoint.ts";
import { type LocalModel, localEmbedder } from "./local.ts";

export type Embedder = ((texts: string[]) => Promise<number[][]>) | Endpoint | LocalModel;

export type Embed = (texts: string[], signal?: AbortSignal) => Promise<Float32Array[]>;

/** Embedding models read only the start of a long text, and some servers refuse it outright. */
const LONGEST = 2000;

export function toEmbed(embedder: Embedder): Embed {
  const embed = choose(embedder);
  return async (texts, signal) => {
    const inputs = texts.map((text) => text.slice(0, LONGEST).toWellFormed() || " ");
    const given = await unlessAborted(embed(inputs, signal), signal);
    const vectors = Array.isArray(given) ? given.map((vector) => Float32Array.from(vector ?? [])) : [];
    const isSound = (vector: Float32Array): boolean =>
      vector.length > 0 && vector.length === vectors[0]?.length && vector.every(Number.isFinite);
    if (vectors.length === texts.length && vectors.every(isSound)) return vectors;
    throw new Error("The embedder must return one list of numbers for each text, all of the same length.");
  };
}

/** A function or a model download cannot be interrupted, but nobody has to wait for it. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(new Error("The embedder took too long."));
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", stop));
  });
}

export function nameOf(embedder: Embedder): string {
  if (typeof embedder === "function") return "a custom embedder";
  return "local" in embedder ? embedder.local : embedder.name;
}

function choose(embedder: Embedder): (texts: string[], signal?: AbortSignal) => Promise<number[][]> {
  if (typeof embedder === "function") return async (texts) => embedder(texts);
  if (typeof embedder === "object" && "local" in embedder && embedder.local) return localEmbedder(embedder);
  if (typeof embedder === "object" && "baseURL" in embedder && embedder.name) return endpointEmbedder(embedder);
  throw new ConfigError('An embedder is a function, { baseURL, name, apiKey? } or { local: "<model>" }.');
}
