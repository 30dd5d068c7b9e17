/** `pnpm test:live [task…]`: do steps 1 and 2 work with the configured model, behind its real server? */
import { resolveEndpoint } from "@mini-hermes/core-loop";
import { type Attempt, attempt, MAX_CALLS } from "./attempt.ts";
import { TASKS } from "./tasks.ts";

const names = process.argv.slice(2).filter((name) => name !== "--");
const known = TASKS.map((task) => task.name);
if (names.some((name) => !known.includes(name))) refuse(`Usage: pnpm test:live [task…]\nTasks: ${known.join(", ")}`);
const tasks = TASKS.filter((task) => !names.length || names.includes(task.name));

const { name: modelName, baseURL, keys } = endpoint();
console.log(`${modelName} at ${new URL(baseURL).host}: no shell, and at most ${MAX_CALLS} model calls a task.`);

const attempts: Attempt[] = [];
for (const step of [1, 2] as const) {
  console.log(`\nStep ${step}`);
  for (const task of tasks) {
    const result = await attempt(step, task);
    attempts.push(result);
    console.log(`  ${result.outcome.padEnd(6)}  ${task.name.padEnd(10)}  ${cost([result])}`);
    for (const call of result.toolCalls) console.log(`          > ${oneLine(call, 100)}`);
    const lines = result.outcome === "error" ? result.text.split("\n") : [result.text || "(no answer)"];
    for (const line of lines) console.log(`          ${oneLine(line, result.outcome === "error" ? 400 : 100)}`);
  }
}

const passed = attempts.filter(({ outcome }) => outcome === "passed").length;
console.log(`\n${modelName}: ${passed} of ${attempts.length} passed; ${cost(attempts)}.`);
process.exitCode = passed === attempts.length ? 0 : 1;

function endpoint(): ReturnType<typeof resolveEndpoint> {
  try {
    return resolveEndpoint();
  } catch (error) {
    return refuse((error as Error).message);
  }
}

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function cost(results: Attempt[]): string {
  const sum = (field: "calls" | "input" | "output"): number => results.reduce((total, each) => total + each[field], 0);
  return `${sum("calls")} model ${sum("calls") === 1 ? "call" : "calls"}, ${sum("input")} tokens in, ${sum("output")} out`;
}

/** A model's text may hold terminal codes, and a server's error may quote the key. */
function oneLine(text: string, width: number): string {
  const masked = keys.filter((key) => key.length >= 8).reduce((rest, key) => rest.replaceAll(key, "<key>"), text);
  const plain = masked.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return plain.length > width ? `${plain.slice(0, width)}…` : plain;
}
