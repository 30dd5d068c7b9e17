/**
 * Reads files. Every read in this package goes through `readBytes`, which refuses what is unsafe to open.
 *
 * The calls are synchronous because that is several times faster for small files, and a search reads thousands.
 */
import { isAscii } from "node:buffer";
import { closeSync, constants, openSync, readSync, type Stats, statSync } from "node:fs";
import { type Decoder, decoderFor, decodeText, type Format } from "./encoding.ts";
import { refuseProtectedFile } from "./protected-files.ts";

export const PIECE_BYTES = 1 << 20;

export class BinaryFileError extends Error {}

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

/** Chooses the encoding from a piece of the file, or returns `undefined` for binary data. */
export type ChooseFormat = (bytes: Buffer, isWhole: boolean) => Format | undefined;

/**
 * Yields a file's text in pieces of about a megabyte, so a huge log needs little memory.
 * Every line end becomes `\n`. A piece may end in the middle of a line.
 * `isNamed` says that the caller knows the encoding, which then applies even to bytes that look like ASCII.
 */
export function* readPieces(path: string, chooseFormat: ChooseFormat, isNamed = false): Generator<string> {
  let decoder: Decoder | undefined;
  let isStart = true;
  let endedInReturn = false;

  for (const bytes of readBytes(path)) {
    // ASCII is the same in most encodings, so we choose one at the first piece that has other bytes.
    if (!decoder && (isNamed || !isAscii(bytes) || (isStart && bytes.includes(0)))) {
      const format = chooseFormat(bytes, bytes.length < PIECE_BYTES);
      if (!format && isStart) {
        throw new BinaryFileError(`${path} is a binary file, not text. Inspect it with a command such as \`file\`.`);
      }
      decoder = decoderFor(format ?? { encoding: "utf-8", bom: false });
    }
    const text: string = decoder ? decoder.write(bytes) : bytes.toString("latin1");
    // A CRLF may be split between two pieces.
    const piece = endedInReturn && text[0] === "\n" ? text.slice(1) : text;
    yield piece.includes("\r") ? piece.replace(/\r\n?/g, "\n") : piece;
    endedInReturn = text.endsWith("\r");
    isStart = false;
  }
  const rest = decoder?.end();
  if (rest) yield rest;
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

const ADVICE: Record<string, string> = {
  ENOENT: "does not exist. Check the spelling, or list its folder.",
  ENOTDIR: "has a file where a folder should be. Check the path, or read that file.",
  EISDIR: "is a folder. List it, and name a file inside it.",
  EACCES: "cannot be opened by this user (permission denied). Check its owner and mode.",
  EPERM: "cannot be opened by this user (operation not permitted). Check its owner and mode.",
  ELOOP: "is a loop of symbolic links. Fix or remove the link.",
  ENAMETOOLONG: "is too long for a path. Use a shorter one.",
  EROFS: "is on a read-only disk. Write somewhere else.",
  ENOSPC: "does not fit on the disk. Free some space.",
};

/** Replaces a system error with one that says what happened and what to do. It keeps the `code`. */
export function fileError(path: string, cause: unknown): unknown {
  const { code } = cause as NodeJS.ErrnoException;
  const advice = code && ADVICE[code];
  // The system's own message is not attached, because it would only say the same again, less clearly.
  return advice ? Object.assign(new Error(`${path.slice(0, 1000)} ${advice}`), { code }) : cause;
}
