/**
 * How often automatic recall adds a line to an unrelated prompt, and how often a related prompt gets its session.
 *
 *   recall.ts [--embedder Xenova/all-MiniLM-L6-v2]
 */
import { parseArgs } from "node:util";
import { measureRecall } from "./measure-recall.ts";
import * as sets from "./recall-data.ts";

const { values } = parseArgs({ options: { embedder: { type: "string" } } });

for (const [name, data] of Object.entries(sets)) {
  const { missed, wrong, chatter } = await measureRecall(
    data,
    values.embedder ? { local: values.embedder } : undefined,
  );
  console.log(`\n${name}`);
  print(`unrelated prompts with a recalled line: ${wrong.length} of ${data.unrelated.length}`, wrong);
  print(`related prompts without their session: ${missed.length} of ${data.related.length}`, missed);
  print(`prompts that were shown progress chatter: ${chatter.length}`, chatter);
  if (wrong.length >= data.unrelated.length / 10) process.exitCode = 1;
}

function print(heading: string, prompts: string[]): void {
  console.log([`  ${heading}`, ...prompts.map((prompt) => `    ${prompt}`)].join("\n"));
}
