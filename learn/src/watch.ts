/** Watch mode: shows the current stage's task, and checks it again whenever the reader saves a file. */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { checkStage, checkUntilFailure, type StageResult } from "./check-stages.ts";
import { messages } from "./messages/language.ts";
import { readProgram, readProgress, saveProgress } from "./reader-folder.ts";
import { describeFailure, describeResult, describeTask, inviteToRealModel, print, progressBar } from "./report.ts";
import { LAST_STAGE, numberOf, STAGES, type Stage } from "./stages.ts";
import { readTask } from "./tasks.ts";
import { UsageError } from "./usage-error.ts";

/** Running a program changes these, so watching them would start the check again and again. */
const NOT_SOURCE = /^\.|^(node_modules|__pycache__|venv|target|dist|build|obj)$|\.(log|jsonl|pyc)$|~$/;

export async function watch(dir: string, typedDir: string): Promise<never> {
  readProgram(dir);
  let taskShown: Stage | undefined;

  while (true) {
    const before = listSaves(dir);
    try {
      taskShown = show(await findCurrentStage(dir), taskShown, dir, typedDir);
    } catch (error) {
      // The reader may be in the middle of editing learn.json.
      if (!(error instanceof UsageError)) throw error;
      print(error.message);
    }
    while (listSaves(dir) === before) await sleep(250);
    print(`\n${"─".repeat(72)}\n${messages.checkingAgain}`);
  }
}

/**
 * Checks the stage that the reader is working on. If it passes, the earlier stages are checked again before we move on.
 * Returns the first failure, or undefined when the whole track passes.
 */
export async function findCurrentStage(dir: string): Promise<StageResult | undefined> {
  const program = readProgram(dir);
  const { stage } = readProgress(dir);
  const current = await checkStage(program, stage);
  if (current.failure) return current;
  print(describeResult(current));

  for await (const result of checkUntilFailure(
    program,
    STAGES.filter((other) => other !== stage),
  )) {
    if (result.failure) {
      saveProgress(dir, result.stage);
      return result;
    }
    print(describeResult(result));
  }
  saveProgress(dir, LAST_STAGE);
  return undefined;
}

/** A new stage starts with its task alone. After that, each save shows what is still wrong. Returns the stage. */
function show(
  result: StageResult | undefined,
  taskShown: Stage | undefined,
  dir: string,
  typedDir: string,
): Stage | undefined {
  if (!result?.failure) {
    print(`\n${progressBar(STAGES.length)}\n${messages.finished(typedDir)}`);
    return LAST_STAGE;
  }

  const { stage, failure } = result;
  const isNew = !taskShown || numberOf(stage) > numberOf(taskShown);
  if (isNew) {
    inviteToRealModel(STAGES[numberOf(stage) - 2], readProgram(dir));
    print(`\n${describeTask(stage)}\n`);
  } else {
    if (stage !== taskShown) print(`\n${messages.brokeEarlierStage}`);
    print(`${describeResult(result)}\n${describeFailure(failure)}`);
  }
  print(
    `${progressBar(numberOf(stage) - 1)}\n${messages.taskFile(readTask(stage).file)}\n${messages.watching(typedDir)}`,
  );
  return isNew ? stage : taskShown;
}

/** Every source file with the time of its last change. Polling this works with every editor and file system. */
function listSaves(folder: string): string {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !NOT_SOURCE.test(name));
    const saves = entries.map((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? listSaves(path) : `${path} ${statSync(path, { throwIfNoEntry: false })?.mtimeMs}`;
    });
    return saves.join("\n");
  } catch {
    return ""; // The folder was removed while we were reading it.
  }
}
