/** Reads a text file line by line, in any encoding and with little memory, however large the file or a line is. */
import { statSync } from "node:fs";
import { sliceText } from "./display.ts";
import { baseEncoding, type Format } from "./encoding.ts";
import { MAX_CHARACTERS, MAX_SECONDS, startDeadline, yieldToEventLoop } from "./limits.ts";
import { lastLineOf, linesOf, readBlocks } from "./lines.ts";
import type { FileOptions } from "./paths.ts";
import { encodingInUse, fingerprint, hasChangedSinceSeen, markSeen, rememberFormat } from "./seen-files.ts";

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

export class TextFile {
  /** Tells the model how to go on. It is set if the lines that were shown stop before the end of the file. */
  more?: string;
  /** It stays undefined for plain ASCII. */
  private format?: Format;
  /** It is taken first, so that a change during the read does not count as seen. */
  private readonly fingerprint?: string;

  constructor(
    private readonly path: string,
    private readonly request: ReadRequest,
    private readonly options: FileOptions,
  ) {
    this.fingerprint = fingerprint(path);
  }

  /** Yields the lines from `offset` on. A very long line is cut, and says how to read the rest. */
  async *linesFrom(offset: number): AsyncGenerator<{ number: number; text: string }> {
    const { path, request, options } = this;
    const isLate = startDeadline();
    let next = offset;
    let total = 0;

    for (const block of readBlocks(path, options, request.encoding || encodingInUse(path, options))) {
      await yieldToEventLoop(options.signal);
      if (isLate()) {
        this.more = `Stopped in line ${block.line} after ${MAX_SECONDS} s. Use bash, with tail or sed.`;
        return;
      }
      this.format = block.format;
      total = lastLineOf(block);
      if (total < offset) continue;

      for (const { line, column, text } of linesOf(block)) {
        // A call that names a column wants that one line, so the line may fill the page.
        const namedColumn = line === offset && request.column;
        const [start, width] = namedColumn ? [namedColumn, MAX_CHARACTERS - 200] : [1, LONGEST_LINE];
        if (line >= offset && line < next && column > start + LONGEST_SKIP) {
          this.more = `Later lines, if any: offset=${next}.`;
          return;
        }
        const rest = text.slice(start - column);
        if (line < next || (block.isCut && rest.length <= width)) continue;
        if (start > 1 && !rest) {
          throw new Error(`Line ${line} has only ${column - 1 + text.length} characters. Use a lower column.`);
        }
        const shown = sliceText(rest, 0, width);
        const note = shown === rest ? "" : `[line cut; read on with offset=${line}, column=${start + shown.length}]`;
        yield { number: line, text: (request.line_numbers ? `${line}\t` : "") + shown + note };
        next = line + 1;
      }
    }
    if (!total) yield { number: 1, text: "[The file is empty.]" };
    else if (offset > total) throw new Error(`${path} ends at line ${total}. Use a lower offset.`);
  }

  /** Records that the model has seen the file. Returns notes for it, on what was left out and on the encoding. */
  async finish(): Promise<string[]> {
    const { path, request, options, more, format } = this;
    // Reading a few chosen lines does not show the model what someone else has changed.
    const isChosenPart = (request.offset ?? 0) > 1 || (more && request.limit);
    if (!isChosenPart || !hasChangedSinceSeen(path, options)) markSeen(path, options, this.fingerprint);
    if (format) rememberFormat(path, format, options);

    const notes: string[] = [];
    if (more) notes.push(request.brief ? `[${more}]` : `[${more} The file has ${await this.length()}.]`);
    if (format && format.encoding !== "utf-8" && !request.brief) {
      notes.push(`[Read as ${format.encoding}. If it looks wrong, pass another encoding.]`);
    }
    return notes;
  }

  private async length(): Promise<string> {
    const { size } = statSync(this.path);
    if (!size) return "an unknown length"; // Files under /proc report a size of 0.
    if (size > MAX_COUNTED_BYTES) return `${size} bytes`;
    let lines = 0;
    for (const block of readBlocks(this.path, this.options, this.format && baseEncoding(this.format))) {
      await yieldToEventLoop(this.options.signal);
      lines = lastLineOf(block);
    }
    return lines === 1 ? "1 line" : `${lines} lines`;
  }
}
