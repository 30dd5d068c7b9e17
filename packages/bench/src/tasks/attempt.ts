/** One attempt at one task: the agent takes each turn in a scratch copy of the project, and the judge tests the result. */
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { AgentEvent, Usage } from "@mini-hermes/five-module";
import { createTwoFilesPatch } from "diff";
import { type Files, readFiles, writeFiles } from "./files.ts";
import { judge, type Verdict } from "./judge.ts";
import type { Task } from "./task.ts";

export interface Attempt {
  task: string;
  title: string;
  language: string;
  /** As the agent's requests named them. */
  models: string[];
  verdict: Verdict;
  /** Replies from the model, children's included. */
  steps: number;
  usage: Usage;
  seconds: number;
  turns: TurnTrace[];
  diff: string;
}

export interface TurnTrace {
  prompt: string;
  ending: "done" | "budget" | "interrupted" | "waiting" | "timeout" | "error";
  stderr: string;
  events: AgentEvent[];
  /** Set for a program that reports no events. What it printed is then the whole trace. */
  stdout?: string;
}

export interface Turn {
  prompt: string;
  cwd: string;
  /** A folder for the agent's own files. It is empty at the start of a task. */
  home: string;
  /** The same for all the turns of a task. */
  session: string;
  timeoutMs: number;
}

/** An agent, as far as the tasks are concerned. */
export type RunTurn = (turn: Turn) => Promise<TurnTrace>;

export interface AttemptOptions {
  runTurn: RunTurn;
  turnTimeoutMs: number;
  /** Emptied first. The prompt names this folder, so one path for all tasks keeps the model's cache warm. */
  scratch: string;
}

export async function attempt(task: Task, { runTurn, turnTimeoutMs, scratch }: AttemptOptions): Promise<Attempt> {
  rmSync(scratch, { recursive: true, force: true });
  const [cwd, home] = [join(scratch, "project"), join(scratch, "home")];
  writeFiles(cwd, task.project);
  mkdirSync(home);
  const started = performance.now();

  const turns: TurnTrace[] = [];
  for (const prompt of task.turns) {
    turns.push(await runTurn({ prompt, cwd, home, session: task.name, timeoutMs: turnTimeoutMs }));
  }
  const seconds = Math.round(performance.now() - started) / 1000;

  const work: Files = existsSync(cwd) ? readFiles(cwd) : new Map();
  const verdict = await judge(task, work);
  const { name, title, language, project } = task;
  const diff = diffOf(project, work);
  return { task: name, title, language: language.name, verdict, ...cost(turns), seconds, turns, diff };
}

/** Counted from events, so that a child's calls, and those of a turn that timed out, are included. */
function cost(turns: TurnTrace[]): Pick<Attempt, "models" | "steps" | "usage"> {
  const unwrap = (event: AgentEvent): AgentEvent => (event.type === "child" ? unwrap(event.event) : event);
  const events = turns.flatMap((turn) => turn.events.map(unwrap));
  const used = events.filter((event) => event.type === "usage");
  const sum = (part: keyof Usage): number => used.reduce((total, { usage }) => total + usage[part], 0);
  return {
    models: [...new Set(events.filter((event) => event.type === "request").map(({ model }) => model))],
    steps: events.filter(({ type }) => type === "reply").length,
    usage: { input: sum("input"), output: sum("output"), cached: sum("cached") },
  };
}

function diffOf(before: Files, after: Files): string {
  const textOf = (files: Files, name: string): string => files.get(name)?.toString() ?? "";
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => textOf(before, name) !== textOf(after, name))
    .map((name) => createTwoFilesPatch(name, name, textOf(before, name), textOf(after, name)))
    .map((patch) => patch.slice(patch.indexOf("\n--- ") + 1))
    .join("");
}
