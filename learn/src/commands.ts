/** The commands of the guided track. */
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { printable } from "@mini-hermes/core-loop/parts";
import { checkAll, checkUntilFailure, type StageResult } from "./check-stages.ts";
import { type CodeLanguage, createSolution, createStarter } from "./create-folder.ts";
import { messages } from "./messages/language.ts";
import { readProgram, readProgress, saveProgress } from "./reader-folder.ts";
import {
  describeFailure,
  describeHints,
  describeResult,
  describeTask,
  inviteToRealModel,
  print,
  progressBar,
  stageLine,
} from "./report.ts";
import { findStage, LAST_STAGE, STAGES, type Stage } from "./stages.ts";
import { UsageError } from "./usage-error.ts";
import { findCurrentStage, watch } from "./watch.ts";

const OPTIONS = {
  lang: { type: "string" },
  stage: { type: "string" },
  task: { type: "string", multiple: true },
  timeout: { type: "string" },
  all: { type: "boolean" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

type Options = ReturnType<typeof parse>["values"];

interface Command {
  options: string[];
  runsPrograms?: boolean;
  /** Gets the folder as the reader typed it, and returns the exit code. */
  run(typed: string, options: Options): number | Promise<number>;
}

const COMMANDS = new Map<string, Command>([
  ["init", { options: ["lang"], run: init }],
  ["check", { options: ["stage", "all", "json"], runsPrograms: true, run: check }],
  ["hint", { options: ["stage"], runsPrograms: true, run: hint }],
  ["solution", { options: ["stage", "lang"], run: solution }],
  ["score", { options: ["task", "timeout"], run: score }],
  ["task", { options: [], run: task }],
]);
const WATCH: Command = { options: [], runsPrograms: true, run: (typed) => watch(folder(typed), typed) };

/** Returns the exit code. */
export async function runCommand(args: string[]): Promise<number> {
  try {
    return await main(args);
  } catch (error) {
    const isFileError = error instanceof Error && "syscall" in error;
    if (!(error instanceof UsageError) && !isFileError) throw error;
    console.error(printable(isFileError ? messages.fileError(error.message) : error.message));
    return 2;
  }
}

async function main(args: string[]): Promise<number> {
  const { values: options, positionals } = parse(args);
  const [first] = positionals;
  if (options.help || first === undefined || first === "help") {
    print(`${messages.usage}\n\n${STAGES.map(stageLine).join("\n")}`);
    return 0;
  }

  const command = COMMANDS.get(first) ?? WATCH;
  if (command === WATCH && positionals.length > 1) throw usageError(messages.unknownCommand(first));
  const [typed, ...extra] = command === WATCH ? positionals : positionals.slice(1);
  if (!typed || extra.length > 0) throw usageError(messages.oneArgument(first));
  const unused = Object.keys(options).find((name) => !command.options.includes(name));
  if (unused) throw usageError(messages.unusedOption(unused));
  if (command.runsPrograms) {
    // Exiting in the ordinary way runs the handlers that kill the reader's program and remove the scratch projects.
    // The other commands have no handler, because one would keep Ctrl-C from interrupting a long copy.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(130));
  }
  return command.run(typed, options);
}

function init(typed: string, options: Options): number {
  const language = codeLanguage(options.lang);
  createStarter(folder(typed), language);
  print(messages.starterCreated(folder(typed), language === "ts" ? "src/main.ts" : "agent.py", typed));
  return 0;
}

async function check(typed: string, options: Options): Promise<number> {
  const dir = folder(typed);
  const program = readProgram(dir);
  const stages = options.stage === undefined ? STAGES : [stageNamed(options.stage)];

  const results: StageResult[] = [];
  let firstFailed: Stage | undefined;
  for await (const result of (options.all ? checkAll : checkUntilFailure)(program, stages)) {
    results.push(result);
    print(describeResult(result));
    // Later stages usually fail for the same reason, so only the first failure is shown in full.
    if (result.failure) print(firstFailed ? `      ${result.failure.happened}` : describeFailure(result.failure));
    if (result.failure) firstFailed ??= result.stage;
  }

  if (stages === STAGES) {
    saveProgress(dir, firstFailed ?? LAST_STAGE);
    print(progressBar(results.filter(({ failure }) => !failure).length));
    if (!firstFailed) print(messages.finished(typed));
  }
  const lastPassed = firstFailed ? results[results.findIndex(({ failure }) => failure) - 1] : results.at(-1);
  inviteToRealModel(lastPassed?.stage, program);
  if (firstFailed) print(messages.nextSteps(firstFailed.id, typed));
  if (options.json) console.log(JSON.stringify({ stages: results.map(toJson) }));
  return firstFailed ? 1 : 0;
}

function toJson({ stage: { id, step }, failure }: StageResult): object {
  return { id, step, passed: !failure };
}

/** Each call for the current stage shows one more hint. With `--stage`, all the hints of that stage are shown. */
async function hint(typed: string, options: Options): Promise<number> {
  if (options.stage !== undefined) {
    print(describeHints(stageNamed(options.stage)));
    return 0;
  }
  const dir = folder(typed);
  const stage = (await findCurrentStage(dir))?.stage;
  const count = readProgress(dir).hintsShown + 1;
  if (stage) saveProgress(dir, stage, count);
  print(stage ? describeHints(stage, count) : messages.finished(typed));
  return 0;
}

function solution(typed: string, options: Options): number {
  const language = codeLanguage(options.lang);
  const latest = language === "python" ? stageNamed("tools") : LAST_STAGE;
  const stage = options.stage === undefined ? latest : stageNamed(options.stage);
  if (language === "python" && stage !== latest) throw new UsageError(messages.pythonSolutionOnly(latest.id));

  createSolution(folder(typed), language, stage);
  saveProgress(folder(typed), stage);
  print(messages.solutionCreated(folder(typed), stage.id, typed));
  return 0;
}

async function score(typed: string, { task: tasks = [], timeout = "600" }: Options): Promise<number> {
  const program = readProgram(folder(typed));
  if (!/^[1-9]\d{0,5}$/.test(timeout)) throw new UsageError(messages.score.badTimeout(timeout));
  // The other commands start faster without the code of the tasks.
  const { scoreProgram } = await import("./score.ts");
  return scoreProgram(program, { tasks, out: join(folder(typed), ".learn"), turnTimeoutSeconds: Number(timeout) });
}

function task(typed: string): number {
  print(describeTask(stageNamed(typed)));
  return 0;
}

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw usageError(String((error as Error).message.split(". To specify")[0]));
  }
}

/** pnpm runs a script at the top of the repository, and puts the folder where the reader typed the command in INIT_CWD. */
function folder(typed: string): string {
  const { INIT_CWD, npm_lifecycle_event: script } = process.env;
  return resolve(script === "learn" && INIT_CWD ? INIT_CWD : process.cwd(), typed);
}

function stageNamed(typed: string): Stage {
  const stage = findStage(typed);
  if (!stage) throw new UsageError(`${messages.unknownStage(typed)}\n\n${STAGES.map(stageLine).join("\n")}`);
  return stage;
}

function codeLanguage(typed = "ts"): CodeLanguage {
  const name = typed.toLowerCase();
  if (name === "ts" || name === "typescript") return "ts";
  if (name === "python" || name === "py") return "python";
  throw new UsageError(messages.unknownLanguage(typed));
}

function usageError(problem: string): UsageError {
  return new UsageError(`${problem}\n\n${messages.usage}`);
}
