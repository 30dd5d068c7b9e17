/**
 * Keeps the rest of this process away from a SQLite database that it has open.
 *
 * When a process closes any descriptor of a file, POSIX drops all of that process's locks on the file. So even
 * a `grep` over the database would let another process corrupt it. See https://sqlite.org/howtocorrupt.html, 2.2.
 */
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { orUndefined } from "./errors.ts";
import { realPath } from "./paths.ts";

const DATABASE_SUFFIXES = ["", "-wal", "-shm", "-journal"];

// Locks belong to the process, so the list is global: a program may load two copies of this package.
const KEY = Symbol.for("mini-hermes.protected-files");
const shared = globalThis as { [KEY]?: Set<string[]> };
shared[KEY] ??= new Set();
const databases = shared[KEY];

/** Protects a database and its -wal, -shm and -journal files. Call the returned function after closing it. */
export function protectFile(path: string): () => void {
  const real = realPath(resolve(path));
  const files = DATABASE_SUFFIXES.map((suffix) => real + suffix);
  databases.add(files);
  return () => void databases.delete(files);
}

/** True if the path leads to a protected file, directly or through a symbolic or hard link. Opens nothing. */
export function isProtectedFile(path: string): boolean {
  if (!databases.size) return false;
  const files = [...databases].flat();
  const statsOf = (file: string) => orUndefined(() => statSync(file));
  const stats = statsOf(path);
  if (stats?.isFile() && stats.nlink > 1) {
    return files.map(statsOf).some((other) => other?.ino === stats.ino && other.dev === stats.dev);
  }
  // `realPath` throws for a loop of links, which leads to no file.
  return orUndefined(() => files.includes(realPath(resolve(path)))) ?? false;
}

export function refuseProtectedFile(path: string): void {
  if (!isProtectedFile(path)) return;
  throw new Error(`${path} is a database that this program has open, and opening it again could corrupt it. Skip it.`);
}
