/** One page of a file, for `read` and `head`. Wherever it leaves something out, it says which call gets the rest. */
import { breathe } from "../files/breathe.ts";
import { readPieces } from "../files/read-pieces.ts";
import { deadline, MAX_CHARACTERS, MAX_SECONDS, page, sliceWhole } from "./limits.ts";

const LONGEST_LINE = 4000;
/** The page ends at a line that runs on for longer than this, as its end may be gigabytes away. */
const LONGEST_SKIP = 1 << 24;

interface Range {
  offset: number;
  limit: number;
  column?: number;
}

/** A line as it goes by. Of its `length` so far, `kept` holds a little more than the `width` characters after `skip`. */
interface Line {
  number: number;
  length: number;
  skip: number;
  width: number;
  kept: string;
}

export async function readPage(path: string, { offset, limit, column }: Range, signal: AbortSignal): Promise<string> {
  const shown = page();
  const isLate = deadline();
  const finish = (note: string): string => [...shown.lines, `[${note}]`].join("\n");
  const readOn = (number: number): string => finish(`More follows. Read on with offset=${number}.`);
  // Whoever names a column wants that one line, so it may fill the page.
  const lineAt = (number: number): Line =>
    number === offset && column
      ? { number, length: 0, kept: "", skip: column - 1, width: MAX_CHARACTERS - 200 }
      : { number, length: 0, kept: "", skip: 0, width: LONGEST_LINE };

  let line = lineAt(1);
  for (const piece of readPieces(path)) {
    await breathe(signal);
    if (isLate()) return finish(`Stopped in line ${line.number} after ${MAX_SECONDS} s. Use bash, with tail or sed.`);

    for (let at = 0; at < piece.length; ) {
      if (line.number >= offset + limit) return readOn(line.number);
      const isWanted = line.number >= offset;
      const newline = piece.indexOf("\n", at);
      const end = newline < 0 ? piece.length : newline;
      const firstWanted = at + Math.max(0, line.skip - line.length);
      if (isWanted && line.kept.length <= line.width) line.kept += piece.slice(firstWanted, end);
      line.length += end - at;

      if (isWanted && line.length > line.skip + LONGEST_SKIP) {
        return shown.add(show(line)) ? finish(`Later lines, if any: offset=${line.number + 1}.`) : readOn(line.number);
      }
      if (newline < 0) break;
      if (isWanted && !shown.add(show(line))) return readOn(line.number);
      line = lineAt(line.number + 1);
      at = newline + 1;
    }
  }

  // The last line may have no line end.
  const total = line.length ? line.number : line.number - 1;
  if (!total) return "[The file is empty.]";
  if (offset > total) throw new Error(`${path} ends at line ${total}. Use a lower offset.`);
  if (line.length && !shown.add(show(line))) return readOn(line.number);
  return shown.lines.join("\n");
}

function show({ number, length, skip, width, kept }: Line): string {
  if (skip && skip >= length) throw new Error(`Line ${number} has only ${length} characters. Use a lower column.`);
  if (kept.length <= width) return kept;
  const start = sliceWhole(kept, 0, width);
  return `${start}[line cut; read on with offset=${number}, column=${skip + start.length + 1}]`;
}
