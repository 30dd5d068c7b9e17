/**
 * A task is a folder: `task.json`, the `project/` that the agent gets, a `solution/` to lay over it, and a judge.
 *
 * All of it is read into memory before any agent runs, so nothing that an agent writes can change a judge.
 */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readText } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { type Files, readFiles } from "./files.ts";
import { LANGUAGES, type Language } from "./languages.ts";

export interface Task {
  name: string;
  title: string;
  language: Language;
  /** What the user says, one message for each turn. */
  turns: string[];
  project: Files;
  solution: Files;
  judge: string;
}

const FIXTURES = fileURLToPath(new URL("../../fixtures", import.meta.url));
const schema = z.object({ title: z.string(), turns: z.array(z.string().min(1)).min(1) });

/** With no names, every task. */
export async function loadTasks(names: string[] = []): Promise<Task[]> {
  const all = readdirSync(FIXTURES)
    .filter((name) => existsSync(join(FIXTURES, name, "task.json")))
    .sort();
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined) throw new Error(`There is no task "${unknown}". Choose from: ${all.join(", ")}.`);
  return Promise.all(all.filter((name) => !names.length || names.includes(name)).map(loadTask));
}

async function loadTask(name: string): Promise<Task> {
  const folder = join(FIXTURES, name);
  try {
    const language = LANGUAGES.find(({ judgeFile }) => existsSync(join(folder, judgeFile)));
    if (!language) throw new Error(`Add ${LANGUAGES.map(({ judgeFile }) => judgeFile).join(" or ")}.`);
    return {
      name,
      language,
      ...schema.parse(JSON.parse(await readText(join(folder, "task.json")))),
      project: readFiles(join(folder, "project")),
      solution: readFiles(join(folder, "solution")),
      judge: await readText(join(folder, language.judgeFile)),
    };
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new Error(`Cannot read the task in ${folder}. ${cause}`);
  }
}
