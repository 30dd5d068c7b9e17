/**
 * Our solution, as it stands at any stage.
 *
 * `solution/src` holds the finished program, and `solution/step-1` holds the main.ts that step 2 replaces.
 * Comments in those files say when each line arrives:
 *
 *     code // #from ID       this line arrives at stage ID
 *     // #from ID            these lines arrive at stage ID, up to `// #end` or the end of the file
 *     // #until ID           these commented-out lines are the code before stage ID, up to `// #end`
 *     // #before ID: code    before stage ID, the next line was this code
 *
 * Imports need no marker: a name that a stage does not use is left out.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findStage, LAST_STAGE, numberOf, type Stage } from "./stages.ts";

export const SOLUTION = fileURLToPath(new URL("../solution", import.meta.url));

/** Every file that exists at a stage, by its path under `src/`, without markers. */
export function solutionFiles(stageId: string = LAST_STAGE.id): Record<string, string> {
  const stage = stageNamed(stageId);
  const paths = readdirSync(join(SOLUTION, "src"), { recursive: true, encoding: "utf8" });
  const files: Record<string, string> = {};
  for (const path of paths.filter((each) => each.endsWith(".ts")).sort()) {
    const folder = stage.step === 1 && path === "main.ts" ? "step-1" : "src";
    const text = tidy(dropUnusedImports(applyMarkers(readFileSync(join(SOLUTION, folder, path), "utf8"), stage)));
    if (text.trim()) files[path] = text;
  }
  return files;
}

/**
 * One file at a stage, or one declaration in it with its doc comment. `name` may be a function, class, method,
 * interface, type or top-level constant: `solutionCode("llm-client.ts", { stage: "retries", name: "withRetries" })`.
 */
export function solutionCode(path: string, options: { stage?: string; name?: string } = {}): string {
  const { stage = LAST_STAGE.id, name } = options;
  const text = solutionFiles(stage)[path];
  if (text === undefined) throw new Error(`The solution has no file ${path} at the stage ${stage}.`);
  if (name === undefined) return text;

  const declaration = findDeclaration(text, name);
  if (declaration === undefined) throw new Error(`${path} does not declare ${name} at the stage ${stage}.`);
  return declaration;
}

function applyMarkers(source: string, stage: Stage): string {
  const reached = (id: string): boolean => numberOf(stageNamed(id)) <= numberOf(stage);
  const blocks: { kind: string; visible: boolean }[] = [];
  const lines: string[] = [];
  let earlierLine: string | undefined;

  for (const line of source.split(/\r?\n/)) {
    const [, indent, kind, id = "", code] = /^(\s*)\/\/ #(\w+)(?: ([\w-]+))?(?:: (.*))?$/.exec(line) ?? [];
    if (kind === "from") blocks.push({ kind, visible: reached(id) });
    else if (kind === "until") blocks.push({ kind, visible: !reached(id) });
    else if (kind === "end") blocks.pop();
    else if (kind === "before") earlierLine ??= reached(id) ? undefined : `${indent}${code}`;
    else if (kind) throw new Error(`The solution has an unknown marker: ${line}`);
    else {
      const [, text = line, from] = /^(.*) \/\/ #from ([\w-]+)$/.exec(line) ?? [];
      const isCommentedOut = blocks.some((block) => block.kind === "until");
      const isVisible = blocks.every((block) => block.visible) && (!from || reached(from));
      if (isVisible) lines.push(earlierLine ?? (isCommentedOut ? text.replace(/\/\/ ?/, "") : text));
      earlierLine = undefined;
    }
  }
  return lines.join("\n");
}

function dropUnusedImports(text: string): string {
  const commentsAndStrings = /\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|(?<!:)\/\/.*/g;
  const code = text.replace(/^import .*$/gm, "").replace(commentsAndStrings, "");
  // A name after one dot is a property, but a name after three dots is being spread.
  const isUsed = (name: string): boolean => new RegExp(`(?<![^.]\\.)\\b${name.split(" ").at(-1)}\\b`).test(code);

  return text.replace(/^(import (?:type )?)\{ (.*) \}( from .*\n)/gm, (_line, start, names: string, end) => {
    const used = names.split(", ").filter(isUsed);
    return used.length > 0 ? `${start}{ ${used.join(", ")} }${end}` : "";
  });
}

/** Removes the blank lines that were around code which is not there yet. */
function tidy(text: string): string {
  return `${text
    .replace(/\n{3,}/g, "\n\n")
    .replace(/\n\n(?= *\})/g, "\n")
    .trim()}\n`;
}

/** The solution is formatted, so a declaration ends at the next line that is indented no further than its first. */
function findDeclaration(text: string, name: string): string | undefined {
  const topLevel = `(?:export )?(?:async )?(?:function|class|interface|type|const) ${name}\\b`;
  const method = `  (?:private )?(?:async )?${name}\\((?!.*;$)`;
  const lines = text.split("\n");
  let first = lines.findIndex((line) => new RegExp(`^(?:${topLevel}|${method})`).test(line));
  if (first < 0) return undefined;

  const indent = lines[first]?.startsWith(" ") ? "  " : "";
  const isLast = (line: string): boolean => new RegExp(`^${indent}(?! ).*[;}]$`).test(line);
  const last = lines.findIndex((line, index) => index >= first && isLast(line));
  while (/^\s*\/?\*/.test(lines[first - 1] ?? "")) first--;
  const declaration = lines.slice(first, last + 1).map((line) => line.slice(indent.length));
  return `${declaration.join("\n")}\n`;
}

function stageNamed(id: string): Stage {
  const stage = findStage(id);
  if (!stage) throw new Error(`There is no stage named ${id}.`);
  return stage;
}
