/** Carries out a plan, on a disk that may be full or may still be changing. */
import { mkdir, readdir, rm, rmdir, unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ConfigError, escapeControls, realPath, writeAtomic } from "@mini-hermes/five-module/layer";
import { isInside } from "../paths.ts";
import { type Plan, withParents } from "./plan.ts";
import { stampOf, statsOf } from "./snapshot.ts";
import { type Change, readBlob } from "./store.ts";

/** Returns one line for each file that could not be changed. `root` is a real path. */
export async function restore(root: string, store: string, plan: Plan): Promise<string[]> {
  const failures: string[] = [];
  async function applyAll(changes: Change[]): Promise<void> {
    for (const change of changes) {
      await apply(root, store, change).catch((error) => {
        failures.push(`  FAILED   ${escapeControls(`${change.path}: ${error.message}`)}`);
      });
    }
  }

  const deletions = plan.changes.filter(({ after }) => !after);
  const writes = plan.changes.filter(({ after }) => after);
  const inTheWay = new Set([...deletions.map(({ path }) => path), ...plan.removeFolders]);
  const deletedFiles = new Set(deletions.map(({ path }) => path));
  const needsRoom = ({ path }: Change): boolean =>
    inTheWay.has(path) || withParents(path).some((parent) => deletedFiles.has(parent));

  // Writes come first. If the disk is full, a renamed file then still exists under its new name.
  await applyAll(writes.filter((change) => !needsRoom(change)));
  if (failures.length > 0) return failures;

  await applyAll(deletions);
  for (const folder of plan.removeFolders.map((path) => join(root, path))) {
    // `rmdir` fails on a folder that is not empty, and such a folder should stay.
    if (isReachedDirectly(root, folder)) await rmdir(folder).catch(() => {});
  }
  await applyAll(writes.filter(needsRoom));
  for (const folder of plan.makeFolders.toSorted().map((path) => join(root, path))) {
    if (isReachedDirectly(root, folder)) await mkdir(folder).catch(() => {});
  }
  return failures;
}

/** Checks both stored copies of every file: the one to bring back, and the one that lets the user go forward again. */
export async function checkCopies(store: string, { changes }: Plan): Promise<void> {
  for (const file of changes.flatMap(({ before, after }) => [before, after])) {
    if (!file) continue;
    await readBlob(store, file.hash).catch((error) => {
      throw new ConfigError(
        `Nothing was changed, because ${escapeControls(file.path)} has no good copy. ${error.message}`,
      );
    });
  }
}

/** A killed undo can leave a temporary file of `writeAtomic` next to a file that it was restoring. */
export async function removeTemporaryFiles(root: string, paths: string[]): Promise<void> {
  for (const folder of new Set(paths.map((path) => dirname(join(root, path))))) {
    for (const name of await readdir(folder).catch(() => [])) {
      const file = join(folder, name);
      if (/^\.[0-9a-f-]{36}\.tmp$/.test(name) && isReachedDirectly(root, file)) await rm(file, { force: true });
    }
  }
}

async function apply(root: string, store: string, { path, before, after }: Change): Promise<void> {
  const file = join(root, path);
  const bytes = after && (await readBlob(store, after.hash));
  if (!isReachedDirectly(root, file)) throw new Error("its folder is now a link");
  const stats = statsOf(file);
  // Changing one hard link of a file updates the ctime of the others, so the last part of the stamp is not compared.
  const withoutCtime = (stamp: string | undefined): string | undefined => stamp?.replace(/:[^:]*$/, "");
  if (withoutCtime(stats && stampOf(stats)) !== withoutCtime(before?.stamp)) throw new Error("it has just changed");

  if (!after || !bytes) await unlink(file);
  else if (after.mode === "link") await writeAtomic(file, bytes, { replace: true, symlink: true });
  else await writeAtomic(file, bytes, { replace: true, mode: after.mode });
}

/** Whether the path is in the project, and none of the folders that lead to it is a link. */
function isReachedDirectly(root: string, path: string): boolean {
  return isInside(path, root) && realPath(dirname(path)) === dirname(path);
}
