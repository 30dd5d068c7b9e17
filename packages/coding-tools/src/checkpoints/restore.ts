/** Carries out a plan, on a disk that may be full or may still be changing. */
import { randomUUID } from "node:crypto";
import { chmod, lchown, mkdir, rename, rm, rmdir, unlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { escapeControls, realPath, writeAtomic } from "@mini-hermes/five-module/layer";
import { isInside, namesIn, statsOf, withParents } from "../paths.ts";
import { CHUNK_BYTES, readBlob, readChunks } from "./blobs.ts";
import type { Plan } from "./plan.ts";
import { stampOf } from "./snapshot.ts";
import type { Change, SavedFile, Snapshot } from "./store.ts";

interface Outcome {
  /** One line for each file that could not be changed. */
  failures: string[];
  /** One line for each file or folder that is back, but without its owner or mode. */
  warnings: string[];
}

/** `root` is a real path. `target` knows the owners and modes of the folders that come back. */
export async function restore(root: string, store: string, plan: Plan, target: Snapshot): Promise<Outcome> {
  const [failures, warnings]: [string[], string[]] = [[], []];
  async function setAccess(path: string, access: Pick<SavedFile, "owner" | "mode">): Promise<void> {
    await setOwnerAndMode(join(root, path), access).catch((error) => {
      warnings.push(`The owner or mode of ${escapeControls(path)} could not be restored (${error.code}).`);
    });
  }
  async function applyAll(changes: Change[]): Promise<void> {
    for (const change of changes) {
      const { path, before, after } = change;
      try {
        await apply(root, store, change);
        if (after) await setAccess(path, { mode: after.mode, owner: after.owner ?? before?.owner });
      } catch (error) {
        failures.push(`  FAILED   ${escapeControls(`${path}: ${(error as Error).message}`)}`);
      }
    }
  }

  const deletions = plan.changes.filter(({ after }) => !after);
  const writes = plan.changes.filter(({ after }) => after);
  const deleted = new Set(deletions.map(({ path }) => path));
  const removedFolders = new Set(plan.removeFolders);
  const needsRoom = ({ path }: Change): boolean =>
    removedFolders.has(path) || withParents(path).some((step) => deleted.has(step));

  // Writes come first. If the disk is full, a renamed file then still exists under its new name.
  await applyAll(writes.filter((change) => !needsRoom(change)));
  if (failures.length > 0) return { failures, warnings };

  await applyAll(deletions);
  for (const folder of plan.removeFolders.map((path) => join(root, path))) {
    // `rmdir` fails on a folder that is not empty, and such a folder should stay.
    if (isReachedDirectly(root, folder)) await rmdir(folder).catch(() => {});
  }
  await applyAll(writes.filter(needsRoom));
  for (const folder of plan.makeFolders.toSorted().map((path) => join(root, path))) {
    if (isReachedDirectly(root, folder)) await mkdir(folder).catch(() => {});
  }
  const made = new Set(plan.makeFolders);
  for (const folder of target.folderAccess?.filter(({ path }) => made.has(path)) ?? []) {
    const path = join(root, folder.path);
    if (isReachedDirectly(root, path) && statsOf(path)?.isDirectory()) await setAccess(folder.path, folder);
  }
  return { failures, warnings };
}

/** A killed undo can leave a temporary file of `writeAtomic` next to a file that it was restoring. */
export async function removeTemporaryFiles(root: string, paths: string[]): Promise<void> {
  for (const folder of new Set(paths.map((path) => dirname(join(root, path))))) {
    for (const name of namesIn(folder)) {
      const file = join(folder, name);
      if (/^\.[0-9a-f-]{36}\.tmp$/.test(name) && isReachedDirectly(root, file)) await rm(file, { force: true });
    }
  }
}

async function apply(root: string, store: string, { path, before, after }: Change): Promise<void> {
  const file = join(root, path);
  const bytes = after && after.size <= CHUNK_BYTES ? await readBlob(store, after.hash) : undefined;
  if (!isReachedDirectly(root, file)) throw new Error("its folder is now a link");
  const stats = statsOf(file);
  // Changing one hard link of a file updates the ctime of the others, so the last part of the stamp is not compared.
  const withoutCtime = (stamp: string | undefined): string | undefined => stamp?.replace(/:[^:]*$/, "");
  if (withoutCtime(stats && stampOf(stats)) !== withoutCtime(before?.stamp)) throw new Error("it has just changed");

  if (!after) await unlink(file);
  else if (!bytes) await writeInChunks(file, readChunks(store, after.hash));
  else if (after.mode === "link") await writeAtomic(file, bytes, { replace: true, symlink: true });
  else await writeAtomic(file, bytes, { replace: true, mode: after.mode });
}

/** Like `writeAtomic`, for a file that may not fit in memory. */
async function writeInChunks(file: string, chunks: AsyncIterable<Buffer>): Promise<void> {
  const temporary = join(dirname(file), `.${randomUUID()}.tmp`);
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(temporary, chunks, { mode: 0o600, flush: true });
    await rename(temporary, file);
  } finally {
    await rm(temporary, { force: true });
  }
}

async function setOwnerAndMode(path: string, { owner, mode }: Pick<SavedFile, "owner" | "mode">): Promise<void> {
  const { uid, gid } = statsOf(path) ?? {};
  try {
    if (owner && (owner[0] !== uid || owner[1] !== gid)) await lchown(path, ...owner);
  } finally {
    // The mode comes last, because a change of owner clears the set-user-id bit.
    if (mode !== "link") await chmod(path, mode);
  }
}

/** Whether the path is in the project, and none of the folders that lead to it is a link. */
function isReachedDirectly(root: string, path: string): boolean {
  return isInside(path, root) && realPath(dirname(path)) === dirname(path);
}
