/**
 * Stops the model from overwriting a change that it has not seen.
 *
 * When the model reads or writes a file, we remember a hash of it. If the hash is different at the next `write`,
 * someone else has saved the file in between, and the model must read it again.
 */
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { readWhole } from "./files.ts";
import { realPath } from "./paths.ts";

export interface SeenOptions {
  /** For one conversation: the fingerprint of each file that the model has seen, by its real path, and its encoding. */
  seenFiles?: Map<string, string>;
}

/** A larger file is recognised by its size and time of change. */
const MAX_HASHED_BYTES = 4 << 20;

/** Used when the caller keeps no map, as in step 1, whose loop has no state apart from the messages. */
export const sharedSeenFiles = new Map<string, string>();

/** Takes the file's fingerprint now. Call the returned function when the model has been shown the file. */
export function prepareToMarkSeen(path: string, { seenFiles = sharedSeenFiles }: SeenOptions): () => void {
  const current = fingerprint(path);
  return () => {
    if (current) seenFiles.set(realPath(path), current);
  };
}

export function wasSeen(path: string, { seenFiles = sharedSeenFiles }: SeenOptions): boolean {
  return seenFiles.has(realPath(path));
}

/** True if the model has seen this file and it is different now. A deleted file has nothing left to lose. */
export function hasChangedSinceSeen(path: string, { seenFiles = sharedSeenFiles }: SeenOptions): boolean {
  const current = seenFiles.size ? fingerprint(path) : undefined;
  const seen = current && seenFiles.get(realPath(path));
  return Boolean(seen) && seen !== current;
}

/**
 * Runs `work`, and counts what it changes as seen, because the model asked for those changes.
 * A file that someone else had already changed stays out of date. `isOwn` limits this to some real paths.
 */
export async function trackOwnChanges<Result>(
  options: SeenOptions,
  work: () => Result | Promise<Result>,
  isOwn: (path: string) => boolean = () => true,
): Promise<Result> {
  const { seenFiles = sharedSeenFiles } = options;
  const paths = [...seenFiles.keys()].filter((key) => isAbsolute(key));
  const upToDate = paths.filter((path) => isOwn(path) && !hasChangedSinceSeen(path, options));
  try {
    return await work();
  } finally {
    for (const path of upToDate) prepareToMarkSeen(path, options)();
  }
}

/** `undefined` if the file is missing or cannot be read. */
export function fingerprint(path: string): string | undefined {
  try {
    const { size, mtimeMs } = statSync(path);
    const bytes = size <= MAX_HASHED_BYTES && readWhole(path, MAX_HASHED_BYTES);
    return bytes ? createHash("sha256").update(bytes).digest("hex") : `${size} ${mtimeMs}`;
  } catch {
    return undefined;
  }
}
