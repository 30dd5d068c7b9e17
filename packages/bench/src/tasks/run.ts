/** `pnpm bench:tasks`. Without a model it proves that the tasks are sound; with one it scores the agent on them. */
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Attempt, attempt } from "./attempt.ts";
import { inScratch } from "./files.ts";
import { prove } from "./judge.ts";
import { isInstalled } from "./languages.ts";
import { HELP, type Options, parseOptions } from "./options.ts";
import { replaySolution } from "./replay.ts";
import { type Report, score, writeReport } from "./report.ts";
import { loadTasks, type Task } from "./task.ts";

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.mode === "help") console.log(HELP);
  else process.exitCode = (await run(options)) ? 0 : 1;
} catch (error) {
  console.error(stripVTControlCharacters((error as Error).message));
  process.exitCode = 2;
}

async function run(options: Options): Promise<boolean> {
  const all = await loadTasks(options.tasks);
  const skipped = all.filter(({ language }) => !isInstalled(language));
  for (const { name, language } of skipped) line(name, "skipped", `${language.argv[0]} is not installed`);

  const tasks = all.filter((task) => !skipped.includes(task));
  if (!tasks.length) throw new Error("No task can run. Install python3, or choose a JavaScript task.");
  if (options.mode === "prove") return proveAll(tasks);
  return inScratch((folder) => attemptAll(tasks, skipped, options, join(folder, "work")));
}

async function proveAll(tasks: Task[]): Promise<boolean> {
  let count = 0;
  for (const task of tasks) {
    const { sound, given, fixed } = await prove(task);
    const checks = `${given.passed}/${given.checks} checks as given, ${fixed.passed}/${fixed.checks} with the solution`;
    line(task.name, sound ? "sound" : "UNSOUND", checks);
    if (!fixed.solved) console.log(fixed.output);
    if (sound) count++;
  }
  console.log(`\n${count} of ${tasks.length} tasks are sound. No model ran: add --live to score one, or see --help.`);
  return count === tasks.length;
}

/** A low score is a result. The run has failed only if the agent itself did, or a replayed solution. */
async function attemptAll(tasks: Task[], skipped: Task[], options: Options, scratch: string): Promise<boolean> {
  const { mode, maxSteps, turnTimeoutSeconds, out } = options;
  const report: Report = {
    version: 1,
    scripted: mode === "scripted",
    startedAt: new Date().toISOString(),
    machine: `${cpus()[0]?.model ?? process.arch}, ${availableParallelism()} cores, Node ${process.version}`,
    maxSteps,
    turnTimeoutSeconds,
    attempts: [],
    skipped: skipped.map(({ name }) => name),
  };

  let path = "";
  let healthy = true;
  for (const task of tasks) {
    const result = await attemptOne(task, options, scratch);
    const { verdict, steps, seconds, turns } = result;
    const facts = [`${verdict.passed}/${verdict.checks} checks`, `${steps} steps`, `${Math.round(seconds)} s`];
    line(task.name, verdict.solved ? "solved" : "failed", [...facts, ...turns.map(({ ending }) => ending)].join(", "));

    const broken = turns.find(({ ending }) => ending === "error");
    if (broken) console.error(stripVTControlCharacters(broken.stderr).trim());
    if (broken || (report.scripted && !verdict.solved)) healthy = false;

    report.attempts.push(result);
    // After each task, so that a long run that is cut short loses only the task in hand.
    path = await writeReport(report, out);
    // A model that cannot be reached would otherwise be given a score of zero.
    if (broken && !steps) throw new Error("The model never replied, so the run stops here. Check the model's options.");
  }
  console.log(`\n${score(report)}\nTraces: ${path}`);
  return healthy;
}

async function attemptOne(task: Task, options: Options, scratch: string): Promise<Attempt> {
  const { mode, flags, maxSteps, turnTimeoutSeconds } = options;
  const model = mode === "scripted" ? await replaySolution(task) : undefined;
  const chosen = model ? ["--base-url", model.baseURL, "--model", model.name] : flags;
  try {
    const turnTimeoutMs = turnTimeoutSeconds * 1000;
    return await attempt(task, { flags: [...chosen, "--max-steps", `${maxSteps}`], turnTimeoutMs, scratch });
  } finally {
    await model?.close();
  }
}

function line(task: string, outcome: string, detail: string): void {
  console.log(`${task.padEnd(13)} ${outcome.padEnd(8)} ${detail}`);
}
