/** One attempt at one task, by the real `mini-hermes` command: a process for each turn, all in one session. */
import { existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { AgentEvent, Usage } from "@mini-hermes/five-module";
import { createTwoFilesPatch } from "diff";
import { type Files, readFiles, writeFiles } from "./files.ts";
import { judge, type Verdict } from "./judge.ts";
import { type Ended, runProcess } from "./run-process.ts";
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
  ending: "done" | "budget" | "interrupted" | "timeout" | "error";
  stderr: string;
  events: AgentEvent[];
}

export interface AttemptOptions {
  /** For the command, such as `--model`. */
  flags: string[];
  turnTimeoutMs: number;
  /** Emptied first. The prompt names this folder, so one path for all tasks keeps the model's cache warm. */
  scratch: string;
}

const BIN = fileURLToPath(new URL("../../../cli/src/bin.ts", import.meta.url));
const TSX = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
const NODE = [process.execPath, "--import", TSX, "--conditions=mini-hermes-source"] as const;
/** With an empty home, these keep the user's own skills, memories and servers out of the score. */
const BARE = ["--no-skills", "--no-memory"];
const BAD_CONFIGURATION = 2;
/** These repeat what `reply`, `tool_end` and `result` hold. */
const REPEATS = new Set(["text", "reasoning", "tool_progress"]);

export async function attempt(task: Task, { flags, turnTimeoutMs, scratch }: AttemptOptions): Promise<Attempt> {
  rmSync(scratch, { recursive: true, force: true });
  const cwd = join(scratch, "project");
  writeFiles(cwd, task.project);
  const env = { ...process.env, MINI_HERMES_HOME: join(scratch, "home") };
  const started = performance.now();

  const turns: TurnTrace[] = [];
  for (const prompt of task.turns) {
    const args = ["--json", "--yes", ...BARE, "-C", cwd, "--session", task.name, ...flags, "--", prompt];
    const ended = await runProcess([...NODE, BIN, ...args], { cwd: scratch, env, timeoutMs: turnTimeoutMs });
    if (ended.code === BAD_CONFIGURATION) throw new Error(ended.stderr.trim() || ended.stdout.trim());
    turns.push(traceOf(prompt, ended));
  }
  const seconds = Math.round(performance.now() - started) / 1000;

  const work: Files = existsSync(cwd) ? readFiles(cwd) : new Map();
  const verdict = await judge(task, work);
  const { name, title, language, project } = task;
  const diff = diffOf(project, work);
  return { task: name, title, language: language.name, verdict, ...cost(turns), seconds, turns, diff };
}

function traceOf(prompt: string, { stdout, stderr, timedOut, code }: Ended): TurnTrace {
  // A process that was killed may leave half a line at the end.
  const lines = stdout.split("\n").slice(0, -1);
  const events = lines.map((line): AgentEvent => JSON.parse(line)).filter(({ type }) => !REPEATS.has(type));
  const stopReason = events.findLast((event) => event.type === "turn_end")?.stopReason;
  const ending = timedOut ? "timeout" : (stopReason ?? (code === 130 ? "interrupted" : "error"));
  return { prompt, ending, stderr, events };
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
