/** One page of a file, for `read` and `head`. Wherever it leaves something out, it says which call gets the rest. */
import { breathe } from "../files/breathe.ts";
import { readPieces } from "../files/read-pieces.ts";
import { deadline, MAX_CHARACTERS, MAX_SECONDS, page, sliceWhole } from "./limits.ts";

const LONGEST_LINE = 4000;

interface Range {
  offset: number;
  limit: number;
  column?: number;
}

export async function readPage(path: string, { offset, limit, column }: Range, signal: AbortSignal): Promise<string> {
  const shown = page();
  const isLate = deadline();
  const finish = (note: string): string => [...shown.lines, `[${note}]`].join("\n");

  let number = 1;
  /** Of the current line: how many characters have gone by, and those that may be shown. */
  let [length, kept] = [0, ""];
  // Someone who names a column wants that line, so it may fill the page.
  const skip = (): number => (number === offset && column ? column - 1 : 0);
  const width = (): number => (number === offset && column ? MAX_CHARACTERS - 200 : LONGEST_LINE);
  const showLine = (): boolean => {
    if (skip() && skip() >= length) throw new Error(`Line ${number} has only ${length} characters. Lower the column.`);
    if (kept.length <= width()) return shown.add(kept);
    const start = sliceWhole(kept, 0, width());
    const next = `offset=${number}, column=${skip() + start.length + 1}`;
    return shown.add(`${start}[… line cut: it has ${length} characters. For more, read with ${next}.]`);
  };

  for (const piece of readPieces(path)) {
    await breathe(signal);
    if (isLate()) return finish(`Stopped in line ${number} after ${MAX_SECONDS} s. Use bash, with tail or sed.`);
    for (let at = 0; at < piece.length; ) {
      if (number >= offset + limit) return finish(`More follows. Read on with offset=${number}.`);
      const newline = piece.indexOf("\n", at);
      const end = newline < 0 ? piece.length : newline;
      if (number >= offset && kept.length <= width()) kept += piece.slice(at + Math.max(0, skip() - length), end);
      length += end - at;
      at = end + 1;
      if (newline < 0) break;
      if (number >= offset && !showLine()) return finish(`Output cut. Read on with offset=${number}.`);
      [number, length, kept] = [number + 1, 0, ""];
    }
  }

  if (length && number >= offset && !showLine()) return finish(`Output cut. Read on with offset=${number}.`);
  const total = length ? number : number - 1;
  if (!total) return "[The file is empty.]";
  if (offset > total) throw new Error(`${path} ends at line ${total}. Use a lower offset.`);
  return shown.lines.join("\n");
}
