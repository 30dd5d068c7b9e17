/** Decodes a file piece by piece, so that a log of many gigabytes takes no more memory than a note. */
import { isAscii } from "node:buffer";
import { decoderFor, detectFormat } from "./decode.ts";
import { PIECE_BYTES, readBytes } from "./read-bytes.ts";

export class BinaryFileError extends Error {}

/** The file's text in pieces of about a megabyte, with every line end as `\n`. A piece may end inside a line. */
export function* readPieces(path: string): Generator<string> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  let isStart = true;
  let endedInReturn = false;

  for (const bytes of readBytes(path)) {
    const isLast = bytes.length < PIECE_BYTES;
    // Plain ASCII fits most encodings, so the choice waits for the first piece that holds something else.
    if (!decoder && (!isAscii(bytes) || (isStart && bytes.includes(0)))) {
      const format = detectFormat(bytes, isLast);
      if (!format && isStart) {
        throw new BinaryFileError(`${path} is a binary file, not text. Inspect it with a command such as \`file\`.`);
      }
      decoder = format ? decoderFor(format) : new TextDecoder();
    }
    const text: string = decoder ? decoder.decode(bytes, { stream: true }) : bytes.toString("latin1");
    // A CRLF may be split between two pieces.
    const piece = endedInReturn && text[0] === "\n" ? text.slice(1) : text;
    yield piece.includes("\r") ? piece.replace(/\r\n?/g, "\n") : piece;
    endedInReturn = text.endsWith("\r");
    isStart = false;
  }
  const torn = decoder?.decode();
  if (torn) yield torn;
}
