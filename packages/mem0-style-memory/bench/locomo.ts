/**
 * Evidence recall of `transcripts.search` on LoCoMo, and what each signal adds to it.
 *
 *   locomo.ts <locomo10.json> [--embedder Xenova/all-MiniLM-L6-v2] [--signals] [--floor 76]
 */
import { parseArgs } from "node:util";
import { type Memory, openMemory } from "@mini-hermes/mem0-style-memory";
import { type Question, readLocomo } from "./locomo-data.ts";

type Without = Parameters<Memory["transcripts"]["search"]>[1]["without"];

const KS = [5, 10, 20];
const SIGNALS = ["neighbours", "session", "speaker", "date", "substance"] as const;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { embedder: { type: "string" }, signals: { type: "boolean" }, floor: { type: "string", default: "0" } },
});
if (positionals.length !== 1 || Number.isNaN(Number(values.floor))) {
  console.error("Usage: locomo.ts <locomo10.json> [--embedder MODEL] [--signals] [--floor RECALL_AT_10]");
  console.error("The data is at https://github.com/snap-research/LoCoMo, under CC BY-NC 4.0.");
  process.exit(2);
}

const conversations = readLocomo(positionals[0] as string);
const questions = conversations.flatMap((each) => each.questions);
const memory = await openMemory({
  url: ":memory:",
  embedder: values.embedder ? { local: values.embedder } : undefined,
  // A figure from keywords alone must not pass for one with embeddings.
  onNotice(text) {
    console.error(text);
    process.exit(1);
  },
});
for (const { userId, sessions } of conversations) {
  for (const { sessionId, lines } of sessions) await memory.transcripts.append(lines, { userId, sessionId });
}

console.log(
  `${conversations.length} conversations, ${questions.length} questions, embedder: ${values.embedder ?? "none"}`,
);
console.log(`\n${"recall in percent".padEnd(28)}${KS.map((k) => `@${k}`.padStart(6)).join("")}`);
const found = await searchAll();
print("all signals", found);
for (const category of [1, 2, 3, 4]) print(`  category ${category}`, found, (each) => each.category === category);
for (const { userId } of conversations) print(`  ${userId}`, found, (each) => each.userId === userId);

if (values.signals) {
  for (const signal of [...SIGNALS, ...(values.embedder ? (["semantic", "keyword"] as const) : [])]) {
    print(`without ${signal}`, await searchAll([signal]));
  }
  print("keywords alone", await searchAll([...SIGNALS, "semantic"]));
}
await memory.close();

if (!(recall(found, questions, 10) >= Number(values.floor))) {
  console.error(`\nRecall@10 is below the floor of ${values.floor}.`);
  process.exitCode = 1;
}

async function searchAll(without?: Without): Promise<Map<Question, string[]>> {
  const ids = new Map<Question, string[]>();
  for (const question of questions) {
    const { results } = await memory.transcripts.search(question.text, { userId: question.userId, topK: 20, without });
    ids.set(
      question,
      results.map(({ id }) => id),
    );
  }
  return ids;
}

/** The share of a question's evidence among the first k lines, averaged over the questions. */
function recall(ids: Map<Question, string[]>, asked: Question[], k: number): number {
  const shares = asked.map((question) => {
    const first = ids.get(question)?.slice(0, k) ?? [];
    return question.evidence.filter((id) => first.includes(id)).length / question.evidence.length;
  });
  return (100 * shares.reduce((sum, share) => sum + share, 0)) / shares.length;
}

function print(name: string, ids: Map<Question, string[]>, keep = (_: Question): boolean => true): void {
  const cells = KS.map((k) => recall(ids, questions.filter(keep), k).toFixed(1).padStart(6));
  console.log(`${name.padEnd(28)}${cells.join("")}`);
}
