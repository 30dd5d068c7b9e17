/** `pnpm exercise`: lists the exercises, or runs one's checks against the reader's starter. */
import { relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Attempt, Failure, Subject } from "./attempt.ts";
import { allExercises, EXERCISES, type Exercise, findExercises } from "./catalogue.ts";

const USAGE = `pnpm exercise <n>              check your work on that exercise's starter.ts
pnpm exercise <n> --solution   run the same checks on its solution.ts
pnpm exercise --check          prove that every starter fails and every solution passes`;

process.exitCode = await main(process.argv.slice(2).filter((arg) => arg !== "--"));

async function main(args: string[]): Promise<number> {
  const flags = args.filter((arg) => arg.startsWith("-"));
  const names = args.filter((arg) => !arg.startsWith("-"));
  if (args.length === 0 || flags.includes("--help") || flags.includes("-h")) return list();

  const flag = flags.find((each) => each !== "--solution" && each !== "--check");
  if (flag) return list(`There is no option ${flag}.`);
  const unknown = names.find((name) => findExercises(name).length === 0);
  if (unknown !== undefined) return list(`There is no exercise ${JSON.stringify(unknown)}.`);

  const named = names.flatMap(findExercises).map(({ id }) => id);
  const chosen = allExercises().filter(({ id }) => names.length === 0 || named.includes(id));
  if (flags.includes("--check")) return check(chosen);
  return work(chosen, flags.includes("--solution") ? "solution" : "starter");
}

function list(problem?: string): number {
  const rows = allExercises().map(({ id, title, folder }) => `${id.padStart(4)}  ${title.padEnd(42)} ${folder}/`);
  const text = `${USAGE}\n\nIn examples/exercises/:\n${rows.join("\n")}`;
  if (problem) console.error(`${problem}\n\n${text}`);
  else console.log(text);
  return problem ? 2 : 0;
}

async function work(exercises: Exercise[], subject: Subject): Promise<number> {
  const { attempt, passed } = await import("./attempt.ts");
  const attempts = await attempt(exercises, subject);
  for (const each of attempts) {
    const { id, title, folder } = each.exercise;
    const [path, count] = [`examples/exercises/${folder}`, each.checks.filter((check) => check.passed).length];
    console.log(`\nExercise ${id}: ${title}\n\n${report(each)}\n`);
    if (!passed(each)) console.log(`${count} passed. Edit ${path}/${subject}.ts, then run this again.`);
    else if (subject === "starter") console.log(`All ${count} passed. Compare yours with ${path}/solution.ts.`);
    else console.log(`All ${count} passed, on ${path}/solution.ts.`);
  }
  return attempts.every(passed) ? 0 : 1;
}

async function check(exercises: Exercise[]): Promise<number> {
  const { attempt, failedOnAssertions, hasHints, passed } = await import("./attempt.ts");
  const failedWithHints = (each: Attempt): boolean => failedOnAssertions(each) && hasHints(each);
  const demands = [
    { subject: "starter", should: "fails on an assertion that has a hint", holds: failedWithHints },
    { subject: "solution", should: "passes", holds: passed },
  ] as const;

  let code = 0;
  for (const { subject, should, holds } of demands) {
    for (const each of await attempt(exercises, subject)) {
      const claim = `${each.exercise.id}: the ${subject} ${should}`;
      console.log(holds(each) ? `✓ ${claim}` : `✗ Not true of ${claim}\n${report(each)}`);
      if (!holds(each)) code = 1;
    }
  }
  return code;
}

function report({ broken, checks }: Attempt): string {
  return [
    ...broken.map((failure) => `  ✗ The checks could not start.\n${explain(failure)}`),
    ...checks.flatMap(({ name, passed, failures }) => [`  ${passed ? "✓" : "✗"} ${name}`, ...failures.map(explain)]),
  ].join("\n");
}

/** An assertion carries its own hint. Any other error came from the reader's code, so it says where. */
function explain({ name, message, stacks = [] }: Failure): string {
  const frame = name === "AssertionError" ? undefined : stacks.find(({ file }) => file.startsWith(EXERCISES));
  const where = frame && `at ${relative(EXERCISES, frame.file)}:${frame.line}`;
  const hinted = message.replace(/([.?]): expected /, "$1\nexpected ").replace(" // Object.is equality", "");
  const advice = name === "AssertionError" ? undefined : adviceFor(message);
  return stripVTControlCharacters([hinted, where, advice].filter(Boolean).join("\n")).replace(/^/gm, "      ");
}

function adviceFor(message: string): string {
  if (/timed out/i.test(message)) return "Look for a loop that never ends, or a promise that never settles.";
  if (/script has run out/i.test(message)) return "Your code called the model more often than this check expects.";
  return "This error was thrown before the check could finish. Fix it first, and keep the starter's exported names.";
}
