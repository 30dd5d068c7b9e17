/** "ENOTDIR" tells a model little. These errors say what happened and what to do, and keep the system's `code`. */
import type { Stats } from "node:fs";

const ADVICE: Record<string, string> = {
  ENOENT: "does not exist. Check the spelling, or list its folder.",
  ENOTDIR: "has a file where a folder should be. Check the path, or read that file.",
  EISDIR: "is a folder. Name a file inside it.",
  EACCES: "is closed to this user (permission denied). Check its owner and mode.",
  EPERM: "is closed to this user (operation not permitted). Check its owner and mode.",
  ELOOP: "is a loop of symbolic links. Mend or remove the link.",
  ENAMETOOLONG: "is too long for a path. Use a shorter one.",
  EROFS: "is on a read-only disk. Write somewhere else.",
  ENOSPC: "does not fit on the disk. Free some space.",
};

export function fileError(path: string, cause: unknown): unknown {
  const { code } = cause as NodeJS.ErrnoException;
  const advice = code && ADVICE[code];
  return advice ? Object.assign(new Error(`${path.slice(0, 1000)} ${advice}`, { cause }), { code }) : cause;
}

/** A pipe can block for ever, and a device such as /dev/zero never ends. */
export function requireRegular(path: string, stats: Stats): void {
  if (stats.isDirectory()) throw fileError(path, { code: "EISDIR" });
  if (!stats.isFile()) throw new Error(`${path} is a pipe, socket or device, not a regular file. Name a file.`);
}
