/** Embeddings from a model on this machine. The runtime is large, so it is an optional peer that loads on first use. */
import { existsSync } from "node:fs";
import { ConfigError, resolvePath } from "@mini-hermes/five-module/layer";

export interface LocalModel {
  /** A Hugging Face model with ONNX weights, such as "Xenova/all-MiniLM-L6-v2", or a folder that holds one. */
  local: string;
  /** How the vectors of a text's tokens become one vector. BGE models need "cls". Default: "mean". */
  pooling?: "mean" | "cls" | "last_token";
}

type Pipeline = (text: string, options: object) => Promise<{ data: Float32Array }>;

/** The name is kept in a variable, so that compilers and bundlers do not look for the package. */
const RUNTIME = "@huggingface/transformers";
const POOLINGS = ["mean", "cls", "last_token"];

/** A model takes a lot of memory, so all conversations in the process share one copy. */
const pipelines = new Map<string, Promise<Pipeline>>();

export function localEmbedder({ local, pooling = "mean" }: LocalModel): (texts: string[]) => Promise<number[][]> {
  if (!POOLINGS.includes(pooling)) {
    throw new ConfigError(`The embedder's pooling is "${pooling}". Use one of: ${POOLINGS.join(", ")}.`);
  }
  // The runtime takes a relative path such as models/minilm for a name on the hub, so we make it absolute.
  const folder = resolvePath(process.cwd(), local);
  const model = existsSync(folder) || /^[.~]/.test(local) ? folder : local;

  return async (texts) => {
    const pipeline = await sharedPipeline(model);
    const vectors: number[][] = [];
    // In a batch, every text is padded to the longest one. On a CPU that costs more than batching saves.
    for (const text of texts) {
      const { data } = await pipeline(text, { pooling, normalize: true });
      vectors.push([...data]);
    }
    return vectors;
  };
}

function sharedPipeline(model: string): Promise<Pipeline> {
  const loading = pipelines.get(model) ?? loadPipeline(model);
  pipelines.set(model, loading);
  loading.catch(() => pipelines.delete(model));
  return loading;
}

async function loadPipeline(model: string): Promise<Pipeline> {
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  const { pipeline } = await import(RUNTIME).catch((error: Error) => {
    throw new Error(`A local embedder needs another package: npm install ${RUNTIME}`, { cause: error });
  });
  // The runtime keeps every core that it is given busy. One thread leaves the others free for the user's own work.
  return pipeline("feature-extraction", model, { dtype: "fp32", session_options: { intraOpNumThreads: 1 } });
}
