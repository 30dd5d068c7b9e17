/** The work of `read` and `head`: one page of a file. Where a page leaves something out, it says how to get the rest. */
import { statSync } from "node:fs";
import { sliceText } from "./display.ts";
import { readBytes, readPieces } from "./files.ts";
import { type ImageOptions, readImage } from "./image.ts";
import { createPage, MAX_CHARACTERS, MAX_SECONDS, startDeadline, yieldToEventLoop } from "./limits.ts";
import { resolveExactPath } from "./look-alikes.ts";
import type { FileOptions } from "./paths.ts";
import { hasChangedSinceSeen, prepareToMarkSeen, type SeenOptions } from "./seen-files.ts";

const DEFAULT_LINES = 2000;
const LONGEST_LINE = 4000;
/** A page stops at a line that is longer than this, because the line's end may be gigabytes away. */
const LONGEST_SKIP = 1 << 24;
/** For a larger file we give the length in bytes, because counting its lines would be slow. */
const MAX_COUNTED_BYTES = 64 << 20;

/** Lines and columns count from 1. Models send 0 to mean "the default". */
interface ReadRequest {
  path: string;
  offset?: number;
  limit?: number;
  column?: number;
  line_numbers?: boolean;
  encoding?: string;
}

interface Page {
  lines: string[];
  /** Says how to go on, unless the page reaches the end of the file. */
  more?: string;
  /** The encoding that was used, unless the text was plain ASCII. */
  encoding?: string;
}

export async function readFile(request: ReadRequest, options: FileOptions & SeenOptions & ImageOptions) {
  const path = resolveExactPath(request.path, options);
  const markSeen = prepareToMarkSeen(path, options);
  const [start] = readBytes(path);
  const image = start && (await readImage(path, start, options));
  if (image) {
    markSeen();
    return image;
  }

  const { lines, more, encoding } = await readPage(path, request, options.signal);
  // Reading a few chosen lines does not show the model what someone else has changed.
  const isChosenPart = (request.offset ?? 0) > 1 || (more && request.limit);
  if (!isChosenPart || !hasChangedSinceSeen(path, options)) markSeen();

  if (more) lines.push(`[${more} The file has ${await describeLength(path, request, options.signal)}.]`);
  if (encoding && encoding !== "utf-8") lines.push(`[Read as ${encoding}. If it looks wrong, pass another encoding.]`);
  return lines.join("\n");
}

export async function readFirstLines(file: string, limit: number, options: FileOptions & SeenOptions) {
  const path = resolveExactPath(file, options);
  const markSeen = prepareToMarkSeen(path, options);
  const { lines, more } = await readPage(path, { path, limit }, options.signal);
  if (!more || !hasChangedSinceSeen(path, options)) markSeen();
  return (more ? [...lines, `[${more}]`] : lines).join("\n");
}

/** The line that is being read. We keep a little more than the `width` characters that follow the first `skip`. */
interface Line {
  number: number;
  length: number;
  skip: number;
  width: number;
  kept: string;
}

async function readPage(path: string, request: ReadRequest, signal: AbortSignal): Promise<Page> {
  const offset = request.offset || 1;
  const limit = request.limit || DEFAULT_LINES;
  const page = createPage();
  const isLate = startDeadline();
  let encoding: string | undefined;

  const finish = (more?: string): Page => ({ lines: page.lines, more, encoding });
  const stopBefore = (line: Line): Page => finish(`More follows. Read on with offset=${line.number}.`);
  const add = (line: Line): boolean => page.add((request.line_numbers ? `${line.number}\t` : "") + lineText(line));
  // A call that names a column wants that one line, so the line may fill the page.
  const startLine = (number: number): Line =>
    number === offset && request.column
      ? { number, length: 0, kept: "", skip: request.column - 1, width: MAX_CHARACTERS - 200 }
      : { number, length: 0, kept: "", skip: 0, width: LONGEST_LINE };

  let line = startLine(1);
  const pieces = readPieces(path, { encoding: request.encoding, onFormat: (format) => (encoding = format.encoding) });
  for (const piece of pieces) {
    await yieldToEventLoop(signal);
    if (isLate()) return finish(`Stopped in line ${line.number} after ${MAX_SECONDS} s. Use bash, with tail or sed.`);

    for (let at = 0; at < piece.length; ) {
      if (line.number >= offset + limit) return stopBefore(line);
      const isWanted = line.number >= offset;
      const newline = piece.indexOf("\n", at);
      const end = newline < 0 ? piece.length : newline;
      const firstWanted = at + Math.max(0, line.skip - line.length);
      if (isWanted && line.kept.length <= line.width) line.kept += piece.slice(firstWanted, end);
      line.length += end - at;

      if (isWanted && line.length > line.skip + LONGEST_SKIP) {
        return add(line) ? finish(`Later lines, if any: offset=${line.number + 1}.`) : stopBefore(line);
      }
      if (newline < 0) break;
      if (isWanted && !add(line)) return stopBefore(line);
      line = startLine(line.number + 1);
      at = newline + 1;
    }
  }

  // The last line may have no line end.
  const total = line.length ? line.number : line.number - 1;
  if (!total) return { lines: ["[The file is empty.]"] };
  if (offset > total) throw new Error(`${path} ends at line ${total}. Use a lower offset.`);
  if (line.length && !add(line)) return stopBefore(line);
  return finish();
}

function lineText({ number, length, skip, width, kept }: Line): string {
  if (skip && skip >= length) throw new Error(`Line ${number} has only ${length} characters. Use a lower column.`);
  if (kept.length <= width) return kept;
  const start = sliceText(kept, 0, width);
  return `${start}[line cut; read on with offset=${number}, column=${skip + start.length + 1}]`;
}

async function describeLength(path: string, { encoding }: ReadRequest, signal: AbortSignal): Promise<string> {
  const { size } = statSync(path);
  if (!size) return "an unknown length"; // Files under /proc report a size of 0.
  if (size > MAX_COUNTED_BYTES) return `${size} bytes`;
  let lines = 0;
  let endsInNewline = true;
  for (const piece of readPieces(path, { encoding })) {
    await yieldToEventLoop(signal);
    for (let at = piece.indexOf("\n"); at >= 0; at = piece.indexOf("\n", at + 1)) lines++;
    if (piece) endsInNewline = piece.endsWith("\n");
  }
  if (!endsInNewline) lines++;
  return lines === 1 ? "1 line" : `${lines} lines`;
}
