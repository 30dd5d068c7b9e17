/** Reads a text file line by line, in any encoding and with little memory, however large the file or a line is. */
import { statSync } from "node:fs";
import { sliceText } from "./display.ts";
import type { Format } from "./encoding.ts";
import { formatOfFile, rememberFormat } from "./file-encoding.ts";
import { readPieces } from "./files.ts";
import { MAX_CHARACTERS, MAX_SECONDS, startDeadline, yieldToEventLoop } from "./limits.ts";
import type { FileOptions } from "./paths.ts";
import { hasChangedSinceSeen, prepareToMarkSeen } from "./seen-files.ts";

const LONGEST_LINE = 4000;
/** Reading stops at a line that is longer than this, because the line's end may be gigabytes away. */
const LONGEST_SKIP = 1 << 24;
/** For a larger file we give the length in bytes, because counting its lines would be slow. */
const MAX_COUNTED_BYTES = 64 << 20;

/** Lines and columns count from 1. Models send 0 to mean "the default". */
export interface ReadRequest {
  path: string;
  offset?: number;
  limit?: number;
  column?: number;
  line_numbers?: boolean;
  encoding?: string;
  /** For `head`, which leaves out the notes on the file's length and encoding. */
  brief?: boolean;
}

/** The line that is being read. We keep a little more than the `width` characters that follow the first `skip`. */
interface Line {
  number: number;
  length: number;
  skip: number;
  width: number;
  kept: string;
}

export class TextFile {
  /** Tells the model how to go on. It is set if the lines that were shown stop before the end of the file. */
  more?: string;
  /** It stays undefined for plain ASCII. */
  private format?: Format;
  private readonly markSeen: () => void;

  constructor(
    private readonly path: string,
    private readonly request: ReadRequest,
    private readonly options: FileOptions,
  ) {
    this.markSeen = prepareToMarkSeen(path, options);
  }

  /** Yields the lines from `offset` on. A very long line is cut, and says how to read the rest. */
  async *linesFrom(offset: number): AsyncGenerator<{ number: number; text: string }> {
    const { column, line_numbers } = this.request;
    const isLate = startDeadline();
    const shown = (line: Line) => ({
      number: line.number,
      text: (line_numbers ? `${line.number}\t` : "") + lineText(line),
    });
    // A call that names a column wants that one line, so the line may fill the page.
    const startLine = (number: number): Line =>
      number === offset && column
        ? { number, length: 0, kept: "", skip: column - 1, width: MAX_CHARACTERS - 200 }
        : { number, length: 0, kept: "", skip: 0, width: LONGEST_LINE };

    let line = startLine(1);
    for (const piece of this.pieces()) {
      await yieldToEventLoop(this.options.signal);
      if (isLate()) {
        this.more = `Stopped in line ${line.number} after ${MAX_SECONDS} s. Use bash, with tail or sed.`;
        return;
      }
      for (let at = 0; at < piece.length; ) {
        const isWanted = line.number >= offset;
        const newline = piece.indexOf("\n", at);
        const end = newline < 0 ? piece.length : newline;
        const firstWanted = at + Math.max(0, line.skip - line.length);
        if (isWanted && line.kept.length <= line.width) line.kept += piece.slice(firstWanted, end);
        line.length += end - at;

        if (isWanted && line.length > line.skip + LONGEST_SKIP) {
          this.more = `Later lines, if any: offset=${line.number + 1}.`;
          yield shown(line);
          return;
        }
        if (newline < 0) break;
        if (isWanted) yield shown(line);
        line = startLine(line.number + 1);
        at = newline + 1;
      }
    }

    // The last line may have no line end.
    const total = line.length ? line.number : line.number - 1;
    if (!total) yield { number: 1, text: "[The file is empty.]" };
    else if (offset > total) throw new Error(`${this.path} ends at line ${total}. Use a lower offset.`);
    else if (line.length) yield shown(line);
  }

  /** Records that the model has seen the file. Returns notes for it, on what was left out and on the encoding. */
  async finish(): Promise<string[]> {
    const { path, request, options, more, format } = this;
    // Reading a few chosen lines does not show the model what someone else has changed.
    const isChosenPart = (request.offset ?? 0) > 1 || (more && request.limit);
    if (!isChosenPart || !hasChangedSinceSeen(path, options)) this.markSeen();
    if (format) rememberFormat(path, format, options);

    const notes: string[] = [];
    if (more) notes.push(request.brief ? `[${more}]` : `[${more} The file has ${await this.length()}.]`);
    if (format && format.encoding !== "utf-8" && !request.brief) {
      notes.push(`[Read as ${format.encoding}. If it looks wrong, pass another encoding.]`);
    }
    return notes;
  }

  private pieces(): Generator<string> {
    const named = this.request.encoding;
    const chooseFormat = (bytes: Buffer, isWhole: boolean): Format | undefined => {
      this.format ??= formatOfFile(bytes, this.path, this.options, { named, isWhole });
      return this.format;
    };
    return readPieces(this.path, chooseFormat, Boolean(named));
  }

  private async length(): Promise<string> {
    const { size } = statSync(this.path);
    if (!size) return "an unknown length"; // Files under /proc report a size of 0.
    if (size > MAX_COUNTED_BYTES) return `${size} bytes`;
    let lines = 0;
    let endsInNewline = true;
    for (const piece of this.pieces()) {
      await yieldToEventLoop(this.options.signal);
      for (let at = piece.indexOf("\n"); at >= 0; at = piece.indexOf("\n", at + 1)) lines++;
      if (piece) endsInNewline = piece.endsWith("\n");
    }
    if (!endsInNewline) lines++;
    return lines === 1 ? "1 line" : `${lines} lines`;
  }
}

function lineText({ number, length, skip, width, kept }: Line): string {
  if (skip && skip >= length) throw new Error(`Line ${number} has only ${length} characters. Use a lower column.`);
  if (kept.length <= width) return kept;
  const start = sliceText(kept, 0, width);
  return `${start}[line cut; read on with offset=${number}, column=${skip + start.length + 1}]`;
}
