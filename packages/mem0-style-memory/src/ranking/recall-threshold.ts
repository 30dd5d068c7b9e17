/**
 * How similar a text must be to a prompt to be recalled by meaning alone, without being asked for.
 *
 * A fixed number is not enough, because some embedders rate every text as fairly similar. So we also embed a few
 * sentences that have nothing to do with the user. A hit must be clearly closer to the prompt than they are.
 */
import { sum } from "../bm25.ts";
import { cosineSimilarity } from "../cosine.ts";
import { embedQuery, withQueryTimeout } from "../search/embed-entries.ts";
import type { Embeddings, SearchIndex } from "../search/search-index.ts";

const UNRELATED_ENGLISH = [
  "Please fix the failing test in the astronomy module.",
  "I updated the file, and the glacier simulation works now.",
  "Why does the origami function return an error?",
  "Put a new string on the harp.",
  "Penguins stand in a row in Antarctica.",
];
/** The same five sentences. */
const UNRELATED_CHINESE = [
  "帮我修一下天文模块里失败的测试。",
  "我更新了这个文件，冰川模拟现在可以运行了。",
  "为什么折纸的函数会返回一个错误？",
  "给竖琴加上一根新的弦。",
  "企鹅在南极排成一行。",
];
/** A hit must cover this share of the way from the closest unrelated sentence to a perfect match. */
const MARGIN = 0.4;
const NEVER = Number.POSITIVE_INFINITY;

/** `similarities` are those of the hits. If none of them could pass, the embedder is not called. */
export async function similarityNeededForRecall(index: SearchIndex, query: string, similarities: number[]) {
  const { embeddings, threshold } = index;
  const minimum = threshold + 0.2;
  if (!embeddings || similarities.every((similarity) => similarity < minimum)) return minimum;
  try {
    return Math.max(minimum, await withQueryTimeout((signal) => calibrate(embeddings, query, signal)));
  } catch (error) {
    index.notice(`Semantic search failed, so only keywords were used: ${(error as Error).message}`);
    return NEVER;
  }
}

async function calibrate(embeddings: Embeddings, query: string, signal: AbortSignal): Promise<number> {
  embeddings.unrelatedVectors ??= await embeddings.embed(
    [...UNRELATED_ENGLISH, ...UNRELATED_CHINESE],
    "document",
    signal,
  );
  const unrelated = embeddings.unrelatedVectors;

  // An English-only model such as MiniLM cannot tell the Chinese sentences apart, so its opinion of Chinese is useless.
  const english = averageSimilarity(unrelated.slice(0, UNRELATED_ENGLISH.length));
  const chinese = averageSimilarity(unrelated.slice(UNRELATED_ENGLISH.length));
  if (/\p{Script=Han}/u.test(query) && chinese > english + 0.25) return NEVER;

  const vector = await embedQuery(embeddings, query, signal);
  const byChance = Math.max(...unrelated.map((other) => cosineSimilarity(vector, other)));
  // If an unrelated sentence is a perfect match, similarity says nothing about this query.
  return byChance > 0.999 ? NEVER : byChance + MARGIN * (1 - byChance);
}

function averageSimilarity(vectors: Float32Array[]): number {
  const pairs = vectors.flatMap((a, position) => vectors.slice(position + 1).map((b) => cosineSimilarity(a, b)));
  return sum(pairs) / pairs.length;
}
