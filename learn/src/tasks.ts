/** A stage's task is a Markdown file: a `#` title, the task, and then one `##` section for each hint. */
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chooseLanguage, type Language } from "./messages/language.ts";
import { numberOf, type Stage } from "./stages.ts";

export interface Task {
  file: string;
  title: string;
  text: string;
  /** The gentlest hint comes first. */
  hints: string[];
}

export function readTask(stage: Stage, language: Language = chooseLanguage()): Task {
  const name = `${String(numberOf(stage)).padStart(2, "0")}-${stage.id}.md`;
  const file = fileURLToPath(new URL(`../stages/${language}/${name}`, import.meta.url));
  // A translation ends with a comment that records which version of the English task it follows.
  const markdown = readFileSync(file, "utf8").replace(/<!-- follows: \w* -->/, "");
  const [task = "", ...hints] = markdown.split(/^## .*$/m);
  const [heading = "", ...lines] = task.split("\n");
  return {
    file,
    title: heading.slice(2).trim(),
    text: lines.join("\n").trim(),
    hints: hints.map((hint) => hint.trim()),
  };
}
