/** What to do when a call to the system fails: explain it to the model, or go on without its result. */

const FILE_IN_THE_WAY = "has a file where a folder should be. Check the path, or read that file.";
const ADVICE: Record<string, string> = {
  ENOENT: "does not exist. Check the spelling, or list its folder.",
  ENOTDIR: FILE_IN_THE_WAY,
  EEXIST: FILE_IN_THE_WAY,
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

/** The result of `work`, or `undefined` if it throws. */
export function orUndefined<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
