/** `pnpm bench:tasks`. Without a model it proves that the tasks are sound; with one it scores the agent on them. */
import { stripVTControlCharacters } from "node:util";
import { prove } from "./judge.ts";
import { HELP, type Options, parseOptions } from "./options.ts";
import { ourCommand } from "./our-command.ts";
import { replaySolution } from "./replay.ts";
import { line, runnableTasks, scoreAgent } from "./score.ts";
import type { Task } from "./task.ts";

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.mode === "help") console.log(HELP);
  else process.exitCode = (await run(options)) ? 0 : 1;
} catch (error) {
  console.error(stripVTControlCharacters((error as Error).message));
  process.exitCode = 2;
}

async function run({ mode, flags, ...options }: Options): Promise<boolean> {
  if (mode === "prove") return proveAll((await runnableTasks(options.tasks)).tasks);

  return scoreAgent({
    ...options,
    scripted: mode === "scripted",
    async withAgent(task, use) {
      const model = mode === "scripted" ? await replaySolution(task) : undefined;
      const chosen = model ? ["--base-url", model.baseURL, "--model", model.name] : flags;
      return use(ourCommand([...chosen, "--max-steps", `${options.maxSteps}`])).finally(() => model?.close());
    },
  });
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
