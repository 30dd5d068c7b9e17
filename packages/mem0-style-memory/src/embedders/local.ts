/** Embeddings from a model on this machine. Its runtime is large, so it is an optional peer, loaded on first use. */

export interface LocalModel {
  /** A Hugging Face model with ONNX weights, such as "Xenova/all-MiniLM-L6-v2", or a folder that holds one. */
  local: string;
}

type Extract = (text: string, options: object) => Promise<{ data: Float32Array }>;

/** Not a literal in the import, so that compilers and bundlers do not look for it. */
const RUNTIME = "@huggingface/transformers";

export function localEmbedder({ local }: LocalModel): (texts: string[]) => Promise<number[][]> {
  let loading: Promise<Extract> | undefined;
  return async (texts) => {
    loading ??= load(local).catch((error) => {
      loading = undefined;
      throw error;
    });
    const extract = await loading;
    const vectors: number[][] = [];
    // In a batch, every text is padded to the longest, which on a CPU costs more than batching saves.
    for (const text of texts) vectors.push([...(await extract(text, { pooling: "mean", normalize: true })).data]);
    return vectors;
  };
}

async function load(model: string): Promise<Extract> {
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  const { pipeline } = await import(RUNTIME).catch((error: Error) => {
    throw new Error(`A local embedder needs another package: npm install ${RUNTIME}`, { cause: error });
  });
  // Indexing runs beside the user's own work, and the runtime's threads spin on every core that they are given.
  return pipeline("feature-extraction", model, { dtype: "fp32", session_options: { intraOpNumThreads: 1 } });
}
