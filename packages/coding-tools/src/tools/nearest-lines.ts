/** After a miss, shows the lines that the model probably meant, so that its next try needs no further read. */
import { clip } from "./clip.ts";

const MAX_LINES = 20;
/** How alike the best place must be, from 0 to 1. Below this, showing it would mislead. */
const ALIKE = 0.35;

export function nearestLines(text: string, wanted: string): string {
  const lines = text.replace(/\n$/, "").split("\n");
  const target = wanted.trim().split("\n").slice(0, MAX_LINES).map(letterPairs);
  const scores = new Float64Array(lines.length);
  for (const [index, line] of lines.entries()) {
    const pairs = letterPairs(line);
    for (const [offset, other] of target.entries()) {
      if (offset <= index) scores[index - offset] = (scores[index - offset] ?? 0) + likeness(pairs, other);
    }
  }

  const best = scores.reduce((a, b) => Math.max(a, b));
  if (best === 0 || best < ALIKE * target.filter(({ size }) => size).length) {
    return "Nothing in the file is like it. Read the file again.";
  }
  const first = Math.max(0, scores.indexOf(best) - 1);
  const shown = lines.slice(first, scores.indexOf(best) + target.length + 1);
  const range = shown.length > 1 ? `lines are ${first + 1}-${first + shown.length}` : `line is ${first + 1}`;
  return `It must match exactly, spaces and tabs too. The nearest ${range}:\n${clip(shown, MAX_LINES + 2)}`;
}

function letterPairs(line: string): Set<string> {
  const letters = line.slice(0, 200).toLowerCase().replace(/\s+/g, "");
  return new Set(Array.from({ length: letters.length }, (_, index) => letters.slice(index, index + 2)));
}

/** Dice's coefficient: the share of letter pairs that two lines have in common. */
function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const pair of a) if (b.has(pair)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}
