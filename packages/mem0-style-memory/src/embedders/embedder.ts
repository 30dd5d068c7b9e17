/** An embedder turns texts into vectors. The user gives either a function, or settings for an endpoint or a local model. */
import { ConfigError, untilAborted } from "@mini-hermes/five-module/layer";
import { type Endpoint, endpointEmbedder } from "./endpoint.ts";
import { type LocalModel, localEmbedder } from "./local.ts";

/** Some models are trained to see a prefix before each text. E5 expects "query: " and "passage: ". */
interface Prefixes {
  /** Put before each search query. */
  queryPrefix?: string;
  /** Put before each stored text. */
  documentPrefix?: string;
}

export type Embedder = ((texts: string[]) => Promise<number[][]>) | (Endpoint & Prefixes) | (LocalModel & Prefixes);

export type Embed = (texts: string[], role: "query" | "document", signal?: AbortSignal) => Promise<Float32Array[]>;

/** Embedding models read only the start of a long text, and some servers refuse a long text. */
const MAX_TEXT_LENGTH = 2000;

/** Gives all three kinds of embedder the same interface, and checks the vectors that they return. */
export function createEmbed(embedder: Embedder): Embed {
  const embed = chooseEmbedder(embedder);
  const prefixes: Prefixes = typeof embedder === "function" ? {} : embedder;

  return async (texts, role, signal = new AbortController().signal) => {
    const prefix = (role === "query" ? prefixes.queryPrefix : prefixes.documentPrefix) ?? "";
    const inputs = texts.map((text) => prefix + text.slice(0, MAX_TEXT_LENGTH).toWellFormed() || " ");
    const returned = await untilAborted(signal, () => embed(inputs, signal));

    const vectors = Array.isArray(returned) ? returned.map((vector) => Float32Array.from(vector ?? [])) : [];
    const isValid = (vector: Float32Array): boolean =>
      vector.length > 0 && vector.length === vectors[0]?.length && vector.every(Number.isFinite);
    if (vectors.length === texts.length && vectors.every(isValid)) return vectors;
    throw new Error("The embedder must return one list of numbers for each text, all of the same length.");
  };
}

export function embedderName(embedder: Embedder): string {
  if (typeof embedder === "function") return "a custom embedder";
  return "local" in embedder ? embedder.local : embedder.name;
}

function chooseEmbedder(embedder: Embedder): (texts: string[], signal?: AbortSignal) => Promise<number[][]> {
  if (typeof embedder === "function") return async (texts) => embedder(texts);
  if (typeof embedder === "object" && "local" in embedder && embedder.local) return localEmbedder(embedder);
  if (typeof embedder === "object" && "baseURL" in embedder && embedder.name) return endpointEmbedder(embedder);
  throw new ConfigError('An embedder is a function, { baseURL, name, apiKey? } or { local: "<model>" }.');
}
