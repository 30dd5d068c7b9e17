/** npm's mem0ai as it comes, except that its store is in memory (its fastest) and its telemetry is off. */
import { DIMENSIONS } from "./synthetic.ts";

const PACKAGE = "mem0ai/oss";

export async function openMem0(folder: string, embed: (text: string) => number[]) {
  process.env.MEM0_TELEMETRY = "false";
  process.env.MEM0_DIR = folder;
  const { Memory } = await import(PACKAGE).catch((cause) => {
    throw new Error("Install mem0ai with `.ci/embeddings.sh mem0ai`, or pass --without-mem0.", { cause });
  });
  // Its "langchain" providers take any object with these methods, so nothing goes over a network.
  const embeddings = {
    embedQuery: async (text: string) => embed(text),
    embedDocuments: async (texts: string[]) => texts.map(embed),
  };
  const noModel = { invoke: () => Promise.reject(new Error("This benchmark calls no model.")) };
  const memory = new Memory({
    embedder: { provider: "langchain", config: { model: embeddings, embeddingDims: DIMENSIONS } },
    vectorStore: { provider: "memory", config: { dimension: DIMENSIONS, dbPath: ":memory:" } },
    llm: { provider: "langchain", config: { model: noModel } },
    disableHistory: true,
  });
  return {
    add: (text: string) => memory.add(text, { userId: "u", infer: false }),
    search: (query: string) => memory.search(query, { filters: { user_id: "u" }, topK: 10 }),
  };
}
