/** A plan is a Markdown file that the model, the user and any editor may have written. */
import { existsSync } from "node:fs";
import { readText, writeAtomic } from "@mini-hermes/five-module/layer";

/** Empty when there is no plan yet. */
export async function readPlan(path: string): Promise<string> {
  return existsSync(path) ? (await readText(path)).trim() : "";
}

export async function savePlan(path: string, text: string): Promise<void> {
  await writeAtomic(path, text, { mode: 0o600 });
}
