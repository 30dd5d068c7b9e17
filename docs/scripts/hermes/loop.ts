/** Our notes on Hermes' `run_conversation`: their format, and what can be wrong with them. */
import { excerpt } from "../regions.ts";
import { exists, read } from "../repository.ts";
import { type LineRange, readMap } from "./map.ts";

export const LOOP_FILE = "docs/hermes-loop.json";

export const MODULES = [
  "TurnContext",
  "LoopController",
  "LLMClient",
  "ToolRunner",
  "MessageStore",
  "left out",
] as const;
export type Module = (typeof MODULES)[number];

export interface AnnotatedLoop {
  file: string;
  symbol: string;
  /** The lines that do what step 1's loop does. `ours` is our code for each. */
  stepOneLoop: (LineRange & { ours: string })[];
  stretches: Stretch[];
}

export interface Stretch extends LineRange {
  module: Module;
  title: string;
  note: string;
  /** Where our code does the same, as `file#name`. The site shows those lines beside Hermes'. */
  ours?: string;
}

export const lengthOf = ({ from, to }: LineRange): number => to - from + 1;
export const contains = (outer: LineRange, inner: LineRange): boolean =>
  outer.from <= inner.from && inner.to <= outer.to;

/** Throws, naming every mistake, unless the stretches cover the function exactly and all their links exist. */
export function readLoop(): AnnotatedLoop {
  const loop: AnnotatedLoop = JSON.parse(read(LOOP_FILE));
  const mistakes = [...coverageMistakes(loop), ...loop.stretches.flatMap(stretchMistakes)];
  if (mistakes.length) throw new Error(mistakes.map((mistake) => `${LOOP_FILE}: ${mistake}`).join("\n"));
  return loop;
}

/** Each module that has any lines, with how many it has and their share of the function, in percent. */
export function shares(stretches: Stretch[]): { module: Module; lines: number; percent: number }[] {
  const count = (some: Stretch[]): number => some.reduce((sum, stretch) => sum + lengthOf(stretch), 0);
  return MODULES.map((module) => {
    const lines = count(stretches.filter((stretch) => stretch.module === module));
    return { module, lines, percent: Math.round((100 * lines) / count(stretches)) };
  }).filter(({ lines }) => lines > 0);
}

/** The function's first and last lines come from the map, which is itself checked against the release. */
function coverageMistakes({ file, symbol, stretches, stepOneLoop }: AnnotatedLoop): string[] {
  const [first, last] = readMap().files[file]?.symbols[symbol]?.split("-").map(Number) ?? [];
  if (!first || !last) return [`The Hermes map does not give the lines of ${symbol} in ${file}.`];

  const mistakes: string[] = [];
  let next = first;
  for (const { from, to, title } of stretches) {
    if (from !== next) mistakes.push(`"${title}" must start at line ${next}, not ${from}, to leave no gap or overlap.`);
    if (!(to >= from)) mistakes.push(`"${title}" ends at line ${to}, before it starts.`);
    next = to + 1;
  }
  if (next !== last + 1) mistakes.push(`The last stretch ends at line ${next - 1}, but ${symbol} ends at ${last}.`);
  for (const lines of stepOneLoop.filter((each) => !stretches.some((stretch) => contains(stretch, each)))) {
    mistakes.push(`Lines ${lines.from} to ${lines.to} of stepOneLoop must lie inside one stretch.`);
  }
  return mistakes;
}

function stretchMistakes({ from, title, module, note, ours }: Stretch): string[] {
  if (!title || !note) return [`The stretch at line ${from} needs a title and a note.`];
  if (!MODULES.includes(module)) return [`"${title}" has the module "${module}". Use one of: ${MODULES.join(", ")}.`];
  if (!ours) return module === "left out" ? [] : [`"${title}" needs "ours", the place where our code does the same.`];

  const [path = "", name] = ours.split("#");
  if (!exists(path)) return [`"${title}" links to ${path}, which does not exist.`];
  if (!name) return [`"${title}" links to a whole file. Add #name, for the region or declaration to show.`];
  try {
    excerpt(path, name);
    return [];
  } catch (error) {
    return [`"${title}": ${(error as Error).message}`];
  }
}
