/** The judge's tests never enter the agent's folder. Each judging lays them out afresh, beside a copy of its work. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Files, inScratch, writeFiles } from "./files.ts";
import { runProcess } from "./run-process.ts";
import type { Task } from "./task.ts";

export interface Verdict {
  solved: boolean;
  passed: number;
  checks: number;
  output: string;
}

const MAX_OUTPUT = 20_000;

export function judge({ language, judge: source }: Task, work: Files, timeoutMs = 30_000): Promise<Verdict> {
  return inScratch(async (cwd) => {
    writeFiles(join(cwd, "project"), work);
    writeFileSync(join(cwd, language.judgeFile), source);
    // The code under test is a model's, so it gets no keys. HOME stays for launchers such as pyenv.
    const env = { PATH: process.env.PATH, HOME: process.env.HOME };
    const { code, stdout, stderr, timedOut } = await runProcess(language.argv, { cwd, env, timeoutMs });

    const output = `${stdout}${stderr}`.replaceAll(cwd, ".");
    const checks = source.match(language.check)?.length ?? 0;
    const passed = output.match(language.pass)?.length ?? 0;
    // The exit code alone would pass code that calls exit(0) before any check has run.
    const solved = code === 0 && !timedOut && checks > 0 && passed === checks;
    const ending = timedOut ? `\nStopped after ${timeoutMs / 1000} s.` : "";
    return { solved, passed, checks, output: output.slice(0, MAX_OUTPUT) + ending };
  });
}

/** A task means something only if it fails as given and passes with its reference solution. */
export async function prove(task: Task): Promise<{ sound: boolean; given: Verdict; fixed: Verdict }> {
  const given = await judge(task, task.project);
  const fixed = await judge(task, new Map([...task.project, ...task.solution]));
  return { sound: !given.solved && fixed.solved, given, fixed };
}
