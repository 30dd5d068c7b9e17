/** Writes a temporary file, then renames it. After a crash or a full disk, a file is either all old or all new. */
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileError, orUndefined } from "./errors.ts";
import { requireRegular } from "./files.ts";
import { realPath } from "./paths.ts";
import { refuseProtectedFile } from "./protected-files.ts";

export interface WriteOptions {
  /** By default a file keeps its mode. With a private mode such as 0o600, new folders are private too. */
  mode?: number;
  /** Replaces whatever is at the path, even a read-only file or a link. By default we write through a link. */
  replace?: boolean;
  /** Creates a symbolic link whose target is `data`. Use it with `replace`. */
  symlink?: boolean;
  /** Pass false to skip `fsync`, which is much faster for many small files. */
  flush?: boolean;
}

/** Creates missing folders. */
export async function writeAtomic(path: string, data: string | Uint8Array, options?: WriteOptions): Promise<void> {
  writeAtomicSync(path, data, options);
}

export function writeAtomicSync(path: string, data: string | Uint8Array, options: WriteOptions = {}): void {
  const { mode, replace, symlink } = options;
  let temporary: string | undefined;
  try {
    refuseProtectedFile(path);
    const old = replace ? undefined : fs.statSync(path, { throwIfNoEntry: false });
    if (old) requireRegular(path, old);
    // A rename would replace a read-only file without an error.
    if (old) fs.accessSync(path, fs.constants.W_OK);

    const target = replace ? path : realPath(resolve(path));
    const isPrivate = mode !== undefined && (mode & 0o077) === 0;
    fs.mkdirSync(dirname(target), { recursive: true, mode: isPrivate && !replace ? 0o700 : 0o777 });

    temporary = join(dirname(target), `.${randomUUID()}.tmp`);
    if (symlink) fs.symlinkSync(Buffer.from(data), temporary);
    else createFile(temporary, data, old, options);
    fs.renameSync(temporary, target);
  } catch (error) {
    orUndefined(() => temporary && fs.unlinkSync(temporary));
    throw fileError(path, error);
  }
}

function createFile(path: string, data: string | Uint8Array, old: fs.Stats | undefined, options: WriteOptions): void {
  const mode = options.mode ?? (old && old.mode & 0o7777);
  const file = fs.openSync(path, "wx", mode);
  try {
    fs.writeFileSync(file, data);
    // When root replaces a user's file, the user must stay its owner. Other users may not change the owner.
    if (old) orUndefined(() => fs.fchownSync(file, old.uid, old.gid));
    if (mode !== undefined) fs.fchmodSync(file, mode);
    if (options.flush !== false) fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}
