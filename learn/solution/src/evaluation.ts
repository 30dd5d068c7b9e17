// #from evaluation
/**
 * An evaluation runs the agent on tasks and counts how many it solves. A model often says "done" when it is not, so we
 * ignore what it says, and run a command on the files that it leaves.
 */
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { type AgentOptions, createAgent } from "./agent.ts";
import { readJsonFile } from "./json.ts";
import { runCommand } from "./shell.ts";

const Task = z.object({ prompt: z.string(), check: z.string() });

export async function evaluate(folder: string, { ask }: AgentOptions, signal: AbortSignal): Promise<void> {
  const names = readdirSync(folder).filter((name) => existsSync(join(folder, name, "task.json")));
  if (names.length === 0) throw new Error(`There is no task in ${folder}. A task is a folder with a task.json.`);

  let solved = 0;
  for (const name of names.sort()) {
    const passed = await attempt(resolve(folder, name), ask, signal);
    console.log(`${passed ? "PASS" : "FAIL"} ${name}`);
    if (passed) solved += 1;
  }
  console.log(`${solved}/${names.length}`);
}

async function attempt(taskFolder: string, ask: AgentOptions["ask"], signal: AbortSignal): Promise<boolean> {
  const { prompt, check } = readJsonFile(join(taskFolder, "task.json"), Task);
  const startFolder = process.cwd();
  const scratch = mkdtempSync(join(tmpdir(), "evaluation-"));
  const copy = join(scratch, "project");

  try {
    // Without `verbatimSymlinks`, a link in the copy would lead back into the original.
    cpSync(join(taskFolder, "project"), copy, { recursive: true, verbatimSymlinks: true });
    process.chdir(copy);
    // An empty home keeps the user's memory, and what the agent learned in the last task, out of the score.
    await createAgent({ home: join(scratch, "home"), ask, onText: () => {} }).run(prompt, signal);

    // The judge's files arrive only now, so that the agent cannot pass by rewriting the tests.
    const judge = join(taskFolder, "judge");
    if (existsSync(judge)) cpSync(judge, copy, { recursive: true });
    const { ok } = await runCommand(check, signal);
    signal.throwIfAborted();
    return ok;
  } finally {
    process.chdir(startFolder);
    rmSync(scratch, { recursive: true, force: true });
  }
}
