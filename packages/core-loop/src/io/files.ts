/**
 * Reads files. Every read in this package goes through `readBytes`, which refuses what is unsafe to open.
 *
 * The calls are synchronous because that is several times faster for small files, and a search reads thousands.
 */
import { closeSync, constants, openSync, readSync, type Stats, statSync } from "node:fs";
import { decodeText } from "./encoding.ts";
import { fileError } from "./errors.ts";
import { refuseProtectedFile } from "./protected-files.ts";

export const PIECE_BYTES = 1 << 20;

/**
 * Reads a file that a person wrote, such as a skill or a settings file, in whatever encoding it was saved.
 * Every line end becomes `\n`. The error for a missing file has `code: "ENOENT"`. The default limit is 10 MiB.
 */
export async function readText(path: string, { maxBytes = 10 << 20 }: { maxBytes?: number } = {}): Promise<string> {
  const bytes = readWhole(path, maxBytes);
  if (!bytes) throw new Error(`${path} is too large: the limit is ${maxBytes.toLocaleString("en")} bytes. Shorten it.`);
  const decoded = decodeText(bytes);
  if (!decoded) throw new Error(`${path} is a binary file, not text. Save it as UTF-8 text.`);
  return decoded.text.replace(/\r\n?/g, "\n");
}

/** Returns `undefined` if the file has more than `maxBytes`. */
export function readWhole(path: string, maxBytes: number): Buffer | undefined {
  const pieces: Buffer[] = [];
  let size = 0;
  for (const piece of readBytes(path)) {
    size += piece.length;
    if (size > maxBytes) return undefined;
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

/** Yields a regular file's bytes. Every piece but the last is `PIECE_BYTES` long. */
export function* readBytes(path: string): Generator<Buffer> {
  let file: number | undefined;
  try {
    refuseProtectedFile(path);
    const stats = statSync(path);
    requireRegular(path, stats);
    // Some files under /proc look regular but block until there is data. They also report a size of 0.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    for (let left = stats.size || Number.POSITIVE_INFINITY; left > 0; left -= PIECE_BYTES) {
      const piece = fill(file, Buffer.allocUnsafe(Math.min(left, PIECE_BYTES)));
      if (piece.length) yield piece;
      if (piece.length < PIECE_BYTES) return;
    }
  } catch (error) {
    throw fileError(path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function fill(file: number, buffer: Buffer): Buffer {
  let length = 0;
  while (length < buffer.length) {
    const added = readSync(file, buffer, length, buffer.length - length, null);
    if (!added) break;
    length += added;
  }
  return buffer.subarray(0, length);
}

/** Reading a pipe can block for ever, and a device such as /dev/zero never ends. */
export function requireRegular(path: string, stats: Stats): void {
  if (stats.isDirectory()) throw fileError(path, { code: "EISDIR" });
  if (!stats.isFile()) throw new Error(`${path} is a pipe, socket or device, not a regular file. Name a file.`);
}
