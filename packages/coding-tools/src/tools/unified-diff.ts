/** Two texts as a unified diff, a line at a time. */
import { printable } from "../paths.ts";
import { withLf } from "./replace.ts";

/** Comparing two unrelated files takes time that grows with the square of their size. */
const MAX_CHANGED_LINES = 2000;
/** So does comparing two whose lines repeat, and the program does nothing else meanwhile. */
const MAX_MS = 5000;

/** An undefined text is a file that does not exist. Empty when the two are the same. */
export async function unifiedDiff(
  before: { name: string; text: string | undefined },
  after: { name: string; text: string | undefined },
): Promise<string[]> {
  if (before.text === after.text) return [];
  const { structuredPatch } = await import("diff");
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, timeout: MAX_MS };
  const patch = structuredPatch("", "", withLf(before.text ?? ""), withLf(after.text ?? ""), "", "", options);

  const head = [
    `--- ${before.text === undefined ? "/dev/null" : printable(before.name)}`,
    `+++ ${after.text === undefined ? "/dev/null" : printable(after.name)}`,
  ];
  if (!patch) return [...head, `(more than ${MAX_CHANGED_LINES} lines differ, or comparing them took too long)`];
  if (patch.hunks.length === 0) return [...head, before.text && after.text ? "(only line endings differ)" : "(empty)"];
  const range = (start: number, count: number): string => `${count ? start : start - 1},${count}`;
  const hunks = patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
  return [...head, ...hunks];
}
