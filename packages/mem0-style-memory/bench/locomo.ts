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
const variants = new Map<string, Without>([["all signals", []]]);
if (values.signals) {
  const embedded = values.embedder ? (["semantic", "keyword"] as const) : [];
  for (const signal of [...SIGNALS, ...embedded]) variants.set(`without ${signal}`, [signal]);
  variants.set("keyword alone", [...SIGNALS, "semantic"]);
}

const found = new Map<Question, Map<string, string[]>>();
for (const question of questions) {
  const byVariant = new Map<string, string[]>();
  for (const [variant, without] of variants) {
    const { results } = await memory.transcripts.search(question.text, { userId: question.userId, topK: 20, without });
    const ids = results.map(({ id }) => id);
    byVariant.set(variant, ids);
  }
  found.set(question, byVariant);
}
await memory.close();

for (const variant of variants.keys()) print(variant, variant, () => true);
for (const category of [1, 2, 3, 4]) print(`category ${category}`, "all signals", (each) => each.category === category);
for (const { userId } of conversations) print(userId, "all signals", (each) => each.userId === userId);

if (!(recall("all signals", questions, 10) >= Number(values.floor))) {
  console.error(`\nRecall@10 is below the floor of ${values.floor}.`);
  process.exitCode = 1;
}

/** The share of a question's evidence among the first k lines, averaged over the questions. */
function recall(variant: string, asked: Question[], k: number): number {
  const shares = asked.map((question) => {
    const first = found.get(question)?.get(variant)?.slice(0, k) ?? [];
    return question.evidence.filter((id) => first.includes(id)).length / question.evidence.length;
  });
  return (100 * shares.reduce((sum, share) => sum + share, 0)) / shares.length;
}

function print(name: string, variant: string, isCounted: (question: Question) => boolean): void {
  const cells = KS.map((k) => recall(variant, questions.filter(isCounted), k).toFixed(1).padStart(6));
  console.log(`${name.padEnd(28)}${cells.join("")}`);
}
