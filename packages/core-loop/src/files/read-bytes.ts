/**
 * Reads a regular file in pieces, so that its size never matters.
 *
 * The calls are synchronous: for small files that is several times quicker, and a search reads thousands.
 */
import { closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { refuseProtectedFile } from "../io/protected-files.ts";
import { fileError, requireRegular } from "./file-error.ts";

export const PIECE_BYTES = 1 << 20;

/** Every piece but the last is `PIECE_BYTES` long. */
export function* readBytes(path: string): Generator<Buffer> {
  let file: number | undefined;
  try {
    refuseProtectedFile(path);
    const stats = statSync(path);
    requireRegular(path, stats);
    // Some files under /proc look regular, yet wait for data.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    // Those also claim to be empty, so a size of 0 is not believed.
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
