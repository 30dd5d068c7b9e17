/** Carrying out a rollback on a disk that may still be changing. */
import { randomUUID } from "node:crypto";
import { chmod, mkdir, rename, rm, rmdir, symlink, unlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import { isInside, printable } from "../paths.ts";
import { type Change, lineage } from "./plan.ts";
import { readBlob, type SavedFile, type Snapshot } from "./store.ts";
import { stampOf, statsOf } from "./survey.ts";

/** Both copies of every file must be good: the one to bring back, and the one that undoes this. */
export async function checkCopies(store: string, changes: Change[]): Promise<void> {
  for (const file of changes.flatMap(({ now, wanted }) => [now, wanted])) {
    if (!file) continue;
    await readBlob(store, file.hash).catch((error) => {
      throw new Error(`Nothing was changed, for want of a copy of ${printable(file.path)}. ${error.message}`);
    });
  }
}

/** Returns what could not be done, a line each. `root` is a real path. */
export async function restore(
  root: string,
  store: string,
  changes: Change[],
  snapshots: { current: Snapshot; target: Snapshot },
): Promise<string[]> {
  const failures: string[] = [];
  async function attempt({ path, now, wanted }: Change): Promise<void> {
    try {
      const file = join(root, path);
      checkUntouched(root, file, now);
      await (wanted ? put(file, await readBlob(store, wanted.hash), wanted.mode) : unlink(file));
    } catch (error) {
      failures.push(`  FAILED   ${printable(path)}: ${(error as Error).message}`);
    }
  }

  // Deletions come first, since a file or a folder may stand where the other used to be.
  for (const change of changes) if (!change.wanted) await attempt(change);
  for (const folder of newFolders(snapshots.current, snapshots.target)) {
    // This fails unless the folder is empty, which is the point.
    if (isDirect(root, join(root, folder))) await rmdir(join(root, folder)).catch(() => {});
  }
  for (const change of changes) if (change.wanted) await attempt(change);
  for (const folder of snapshots.target.folders) {
    if (isDirect(root, join(root, folder))) await mkdir(join(root, folder)).catch(() => {});
  }
  return failures;
}

function checkUntouched(root: string, file: string, now: SavedFile | undefined): void {
  if (!isDirect(root, file)) throw new Error("its folder is now a link");
  const stats = statsOf(file);
  if ((stats && stampOf(stats)) !== now?.stamp) throw new Error("it changed during the rollback");
}

/** In the project, and not by way of a link. */
function isDirect(root: string, path: string): boolean {
  return isInside(path, root) && realPath(dirname(path)) === dirname(path);
}

/** A rename replaces a link instead of writing through it, and never leaves half a file. */
async function put(file: string, bytes: Buffer, mode: SavedFile["mode"]): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const draft = join(dirname(file), `.${randomUUID()}`);
  try {
    if (mode === "link") await symlink(bytes, draft);
    else await writeFile(draft, bytes, { mode: 0o600 }).then(() => chmod(draft, mode));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Deepest first. */
function newFolders(current: Snapshot, target: Snapshot): string[] {
  const [known, skipped] = [new Set(target.folders), new Set(target.skipped)];
  const isNew = (folder: string): boolean => !known.has(folder) && !lineage(folder).some((step) => skipped.has(step));
  return current.folders.filter(isNew).reverse();
}
