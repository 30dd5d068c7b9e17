/**
 * What a conversation remembers about each file that the model has read or written.
 *
 * Its fingerprint: if that is different at the next `write`, someone else has saved the file in between, and the model
 * must read it again. Its encoding: a guess can change when the text does, so we keep the one that it was last read in.
 */
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { baseEncoding, decodeAs, detectFormat, type Format, namedFormat } from "./encoding.ts";
import { orUndefined } from "./errors.ts";
import { readWhole } from "./files.ts";
import { type FileOptions, realPath } from "./paths.ts";

export type SeenOptions = Pick<FileOptions, "seenFiles">;

/** A larger file is recognised by its size and time of change. */
const MAX_HASHED_BYTES = 4 << 20;

/** Used when the caller keeps no map, as in step 1, whose loop has no state apart from the messages. */
const SHARED = new Map<string, string>();

/** Records that the model knows the version of the file that has this fingerprint. */
export function markSeen(path: string, { seenFiles = SHARED }: SeenOptions, version = fingerprint(path)): void {
  if (version) seenFiles.set(realPath(path), version);
}

export function wasSeen(path: string, { seenFiles = SHARED }: SeenOptions): boolean {
  return seenFiles.has(realPath(path));
}

/** True if the model has seen this file and it is different now. A deleted file has nothing left to lose. */
export function hasChangedSinceSeen(path: string, { seenFiles = SHARED }: SeenOptions): boolean {
  const current = seenFiles.size ? fingerprint(path) : undefined;
  const seen = current && seenFiles.get(realPath(path));
  return Boolean(seen) && seen !== current;
}

/**
 * Runs `work`, and counts what it changes as seen, because the model asked for those changes.
 * A file that someone else had already changed stays out of date. `isOwn` limits this to some real paths.
 * A file keeps the encoding that it was read in, unless `work` is a command, which `mayConvert` it.
 */
export async function trackOwnChanges<Result>(
  options: SeenOptions,
  work: () => Result | Promise<Result>,
  isOwn: (path: string) => boolean = () => true,
  { mayConvert = false } = {},
): Promise<Result> {
  const paths = [...(options.seenFiles ?? SHARED).keys()].filter((key) => isAbsolute(key));
  const upToDate = paths.filter((path) => isOwn(path) && !hasChangedSinceSeen(path, options));
  const encodings = upToDate.map((path) => ({ path, encoding: mayConvert ? undefined : encodingInUse(path, options) }));
  try {
    return await work();
  } finally {
    for (const { path, encoding } of encodings) {
      markSeen(path, options);
      if (encoding) rememberFormat(path, namedFormat(encoding), options);
    }
  }
}

/** `undefined` if the file is missing or cannot be read. */
export function fingerprint(path: string): string | undefined {
  const stats = orUndefined(() => statSync(path));
  if (stats && stats.size > MAX_HASHED_BYTES) return `${stats.size} ${stats.mtimeMs}`;
  const bytes = stats && orUndefined(() => readWhole(path, MAX_HASHED_BYTES));
  return bytes && createHash("sha256").update(bytes).digest("hex");
}

/** The encoding is kept in the same map as the fingerprint, so that it is stored with the session too. */
const encodingKey = (path: string): string => `encoding.v1:${realPath(path)}`;

export function rememberFormat(path: string, format: Format, { seenFiles = SHARED }: SeenOptions): void {
  const key = encodingKey(path);
  if (format.encoding === "utf-8" && !seenFiles.has(key)) return;
  seenFiles.set(key, JSON.stringify([baseEncoding(format), fingerprint(path)]));
}

function recallFormat(path: string, { seenFiles = SHARED }: SeenOptions): [encoding?: string, version?: string] {
  return JSON.parse(seenFiles.get(encodingKey(path)) ?? "[]");
}

/** The encoding that the file was last read or written in, unless it has changed since and may have been converted. */
export function encodingInUse(path: string, options: SeenOptions): string | undefined {
  const [encoding, version] = recallFormat(path, options);
  return encoding && version === fingerprint(path) ? encoding : undefined;
}

/** `named` is an encoding that the model asked for. `isWhole` is false if `bytes` are only a part of the file. */
export function formatOfFile(
  bytes: Uint8Array,
  path: string,
  options: SeenOptions,
  { named = encodingInUse(path, options), isWhole }: { named?: string; isWhole?: boolean } = {},
): Format | undefined {
  // In a file that has changed, a BOM or valid UTF-8 counts for more than our record.
  if (!named) return detectFormat(bytes, isWhole, recallFormat(path, options)[0]);
  const detected = detectFormat(bytes, isWhole, namedFormat(named).encoding);
  // UTF-16 and UTF-32 can look like binary data, so there the name alone decides.
  return detected || /16|32/.test(named) ? namedFormat(named, detected) : undefined;
}

/** For a tool that changes a file: its text, in the encoding that it was read in. `undefined` for binary data. */
export function decodeFile(bytes: Uint8Array, path: string, options: SeenOptions) {
  const format = formatOfFile(bytes, path, options);
  if (format) rememberFormat(path, format, options);
  return format && decodeAs(bytes, format);
}
