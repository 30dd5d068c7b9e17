/** Reads a text file about a megabyte at a time, so that `read` and `grep` need little memory for a huge log. */
import { isAscii } from "node:buffer";
import { decoderFor, type Format } from "./encoding.ts";
import { PIECE_BYTES, readBytes } from "./files.ts";
import { MAX_CHARACTERS } from "./limits.ts";
import { formatOfFile, type SeenOptions } from "./seen-files.ts";

/** A line, or a part of a very long one. Both numbers count from 1. */
export interface Line {
  line: number;
  column: number;
  text: string;
}

/** Several lines, joined by `\n`. `line` and `column` say where the first one starts. */
export interface Block extends Line {
  path: string;
  /** The block is a part of one very long line, which goes on in the next block. */
  isCut: boolean;
  /** It is undefined while the file has been plain ASCII. */
  format?: Format;
}

const LONGEST_BLOCK = 4 << 20;
/** The parts of a very long line overlap by a page, so any text that fits on a page is whole in one of them. */
const OVERLAP = MAX_CHARACTERS;

export class BinaryFileError extends Error {}

/** Yields blocks that end at line ends. Only a line of many megabytes is split. */
export function* readBlocks(path: string, options: SeenOptions, encoding?: string): Generator<Block> {
  let [line, column, unread] = [1, 1, ""];
  let format: Format | undefined;
  const block = (text: string, isCut = false): Block => ({ path, line, column, text, isCut, format });

  for (const piece of readPieces(path, options, encoding)) {
    const end = unread.lastIndexOf("\n");
    if (end >= 0) {
      const whole = block(unread.slice(0, end));
      yield whole;
      [line, column, unread] = [lastLineOf(whole) + 1, 1, unread.slice(end + 1)];
    } else if (unread.length > LONGEST_BLOCK) {
      yield block(unread, true);
      [column, unread] = [column + unread.length - OVERLAP, unread.slice(-OVERLAP)];
    }
    unread += piece.text;
    format = piece.format;
  }
  if (unread) yield block(unread.endsWith("\n") ? unread.slice(0, -1) : unread);
}

export function lastLineOf({ line, text }: Block): number {
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function linesOf({ line, column, text }: Block): Line[] {
  return text.split("\n").map((text, index) => ({ line: line + index, column: index ? 1 : column, text }));
}

/** Decodes the file, and makes every line end `\n`. A `named` encoding applies even to bytes that look like ASCII. */
function* readPieces(path: string, options: SeenOptions, named?: string): Generator<{ text: string; format?: Format }> {
  let format: Format | undefined;
  let decoder: ReturnType<typeof decoderFor> | undefined;
  let isStart = true;
  let endedInReturn = false;

  for (const bytes of readBytes(path)) {
    // ASCII is the same in most encodings, so we choose one at the first piece that has other bytes.
    if (!decoder && (named || !isAscii(bytes) || (isStart && bytes.includes(0)))) {
      format = formatOfFile(bytes, path, options, { named, isWhole: bytes.length < PIECE_BYTES });
      if (!format && isStart) {
        throw new BinaryFileError(`${path} is a binary file, not text. Inspect it with a command such as \`file\`.`);
      }
      decoder = decoderFor(format ?? { encoding: "utf-8", bom: false });
    }
    const decoded: string = decoder ? decoder.write(bytes) : bytes.toString("latin1");
    // A CRLF may be split between two pieces.
    const text = endedInReturn && decoded[0] === "\n" ? decoded.slice(1) : decoded;
    yield { text: text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text, format };
    endedInReturn = decoded.endsWith("\r");
    isStart = false;
  }
  const rest = decoder?.end();
  if (rest) yield { text: rest, format };
}
