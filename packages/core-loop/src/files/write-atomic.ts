/** Writes beside the file, then renames. A crash or a full disk leaves the old file or the new one, never half of one. */
import { randomUUID } from "node:crypto";
import { access, constants, mkdir, open, readlink, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fileError, requireRegular } from "./file-error.ts";

/** Makes missing folders, and writes through a link. A file keeps its mode unless `mode` is given. */
export async function writeAtomic(
  path: string,
  data: string | Uint8Array,
  { mode }: { mode?: number } = {},
): Promise<void> {
  let temporary: string | undefined;
  try {
    const old = await stat(path).catch(unlessMissing);
    if (old) requireRegular(path, old);
    // A rename would replace a read-only file without complaint.
    if (old) await access(path, constants.W_OK);

    const target = await followLinks(path);
    const isPrivate = mode !== undefined && (mode & 0o077) === 0;
    await mkdir(dirname(target), { recursive: true, mode: isPrivate ? 0o700 : 0o777 });

    temporary = join(dirname(target), `.${randomUUID()}.tmp`);
    const finalMode = mode ?? (old && old.mode & 0o7777);
    const file = await open(temporary, "wx", finalMode);
    try {
      await file.writeFile(data);
      // Only root may give a file away, and only root would otherwise take it from its owner.
      if (old) await file.chown(old.uid, old.gid).catch(() => {});
      if (finalMode !== undefined) await file.chmod(finalMode);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } catch (error) {
    if (temporary) await rm(temporary, { force: true }).catch(() => {});
    throw fileError(path, error);
  }
}

/** Unlike `realpath`, this also follows a link to a file that does not exist yet. */
async function followLinks(path: string, depth = 0): Promise<string> {
  if (depth > 40) throw fileError(path, { code: "ELOOP" });
  const real = await realpath(path).catch(unlessMissing);
  const link = real ? undefined : await readlink(path).catch(() => undefined);
  return link ? followLinks(resolve(await realpath(dirname(path)), link), depth + 1) : (real ?? path);
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}
