/** Scores an agent on the tasks, and writes the report. `pnpm bench:tasks` and `pnpm learn score` both use this. */
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Attempt, attempt, type RunTurn } from "./attempt.ts";
import { inScratch } from "./files.ts";
import { isInstalled } from "./languages.ts";
import { type Report, score, writeReport } from "./report.ts";
import { loadTasks, type Task } from "./task.ts";

export interface ScoreOptions extends Pick<Report, "scripted" | "program" | "maxSteps" | "turnTimeoutSeconds"> {
  /** With no names, every task. */
  tasks: string[];
  /** The folder for the report. */
  out: string;
  /** Hands `use` the agent for one task, and cleans up after it. */
  withAgent(task: Task, use: (runTurn: RunTurn) => Promise<Attempt>): Promise<Attempt>;
}

/** A low score is a result. This returns false only if the agent itself broke, or a replayed solution failed. */
export async function scoreAgent({ tasks: names, out, withAgent, ...settings }: ScoreOptions): Promise<boolean> {
  const { tasks, skipped } = await runnableTasks(names);
  const report: Report = {
    version: 1,
    ...settings,
    startedAt: new Date().toISOString(),
    machine: `${cpus()[0]?.model ?? process.arch}, ${availableParallelism()} cores, Node ${process.version}`,
    attempts: [],
    skipped,
  };

  return inScratch(async (folder) => {
    const options = { turnTimeoutMs: settings.turnTimeoutSeconds * 1000, scratch: join(folder, "work") };
    let path = "";
    let healthy = true;
    for (const task of tasks) {
      const result = await withAgent(task, (runTurn) => attempt(task, { ...options, runTurn }));
      printAttempt(result, report);
      const broken = result.turns.find(({ ending }) => ending === "error");
      if (broken) console.error(stripVTControlCharacters(broken.stderr).trim());
      if (broken || (report.scripted && !result.verdict.solved)) healthy = false;

      report.attempts.push(result);
      // A model that cannot be reached would otherwise get a score of zero, which would replace the last report.
      if (broken && !hasWorked(result, report)) {
        throw new Error("The model never replied, so the run stops here. Check the model's options.");
      }
      // After each task, so that a long run that is cut short loses only the task in hand.
      path = await writeReport(report, out);
    }
    console.log(`\n${score(report)}\nTraces: ${path}`);
    return healthy;
  });
}

/** Leaves out the tasks whose language is not installed, and says so. */
export async function runnableTasks(names: string[]): Promise<{ tasks: Task[]; skipped: string[] }> {
  const all = await loadTasks(names);
  const skipped = all.filter(({ language }) => !isInstalled(language));
  for (const { name, language } of skipped) line(name, "skipped", `${language.argv[0]} is not installed`);

  const tasks = all.filter((task) => !skipped.includes(task));
  if (!tasks.length) throw new Error("No task can run. Install python3, or choose a JavaScript task.");
  return { tasks, skipped: skipped.map(({ name }) => name) };
}

/** Another program does not report its model calls, so we look for any sign of work in the run so far. */
function hasWorked({ steps }: Attempt, { program, attempts }: Report): boolean {
  if (!program) return steps > 0;
  return attempts.some(({ diff, turns }) => diff !== "" || turns.some(({ ending }) => ending !== "error"));
}

function printAttempt({ task, verdict, steps, seconds, turns }: Attempt, { program }: Report): void {
  const facts = [`${verdict.passed}/${verdict.checks} checks`, `${Math.round(seconds)} s`];
  if (!program) facts.splice(1, 0, `${steps} model calls`);
  line(task, verdict.solved ? "solved" : "failed", [...facts, ...turns.map(({ ending }) => ending)].join(", "));
}

export function line(task: string, outcome: string, detail: string): void {
  console.log(`${task.padEnd(13)} ${outcome.padEnd(8)} ${detail}`);
}
