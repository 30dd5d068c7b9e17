/**
 * Decides which files an undo or a rollback changes, and which it leaves. It changes nothing itself.
 *
 * Both leave a file that is not covered, and a file that may be the only copy of something. An undo also leaves
 * every file that someone changed after the turn.
 */
import { posix } from "node:path";
import { type Original, onlyCopyTest, originalsIn, type ReadFile } from "./only-copies.ts";
import { byPath } from "./snapshot.ts";
import type { Change, ChangeLog, SavedFile, Snapshot } from "./store.ts";

export interface Plan {
  /** What to do. `before` is the file as it is now, and `after` is the file as it should become. */
  changes: Change[];
  /** Deepest first. A folder is removed only if it is empty by then. */
  removeFolders: string[];
  makeFolders: string[];
  /** The files that stay as they are, each with the reason. */
  left: Map<string, Reason>;
}

export type Reason = "not covered" | "changed by you" | "only copy";

// #region plan-undo
/** Reverses the changes of one turn. `start` is the snapshot from before the turn. */
export function planUndo(current: Snapshot, start: Snapshot, log: ChangeLog, read: ReadFile): Plan {
  const now = byPath(current.files);
  const isUncovered = uncoveredIn(current);
  const left = new Map<string, Reason>(log.uncovered.map((path) => [path, "not covered"]));
  const changes: Change[] = [];

  for (const { path, before, after, byCommand, alsoByUser } of log.changes) {
    const file = now.get(path);
    if (isUncovered(path)) left.set(path, "not covered");
    // The file may be back already, for example after an undo that was killed half-way.
    else if (isSame(file, before)) continue;
    else if (alsoByUser || !isSame(file, after)) left.set(path, "changed by you");
    else changes.push({ path, before: file, after: before, byCommand });
  }

  const folders = new Set(current.folders);
  const removeFolders = deepestFirst(log.madeFolders.filter((folder) => folders.has(folder)));
  const makeFolders = log.removedFolders.filter((folder) => !folders.has(folder));
  return keepOnlyCopies({ changes, removeFolders, makeFolders, left }, current, start, log, read);
}
// #endregion plan-undo

/** Restores the whole project to `target`, whoever changed it. `movedIn` lists what was moved into it since. */
export function planRollback(current: Snapshot, target: Snapshot, movedIn: SavedFile[]): Plan {
  const { changes, uncovered, madeFolders, removedFolders } = compare(current, target);
  const left = new Map<string, Reason>(uncovered.map((path) => [path, "not covered"]));
  const plan = { changes, removeFolders: deepestFirst(removedFolders), makeFolders: madeFolders, left };
  // A file that the target has a copy of is safe, wherever it first came from.
  const copied = new Set(target.files.map(({ hash }) => hash));
  const uncopied = movedIn.filter(({ hash }) => !copied.has(hash));
  return keepOnlyCopies(plan, current, { ...target, files: [] }, { changes: [], movedIn: uncopied }, () => undefined);
}

/** The differences between two snapshots. `uncovered` names the files that only one of the two has a copy of. */
export function compare(first: Snapshot, second: Snapshot) {
  const [before, after] = [byPath(first.files), byPath(second.files)];
  const differing = [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .map((path): Change => ({ path, before: before.get(path), after: after.get(path) }))
    .filter((change) => !isSame(change.before, change.after));

  // A path can be absent from a snapshot because it did not exist, or because it was not copied.
  const checks = [uncoveredIn(first), uncoveredIn(second)];
  const isUncovered = (path: string): boolean => checks.some((check) => check(path));
  function foldersOnlyIn(one: Snapshot, other: Snapshot): string[] {
    const [known, skipped] = [new Set(other.folders), new Set(other.skipped)];
    return one.folders.filter((path) => !known.has(path) && !withParents(path).some((step) => skipped.has(step)));
  }
  return {
    changes: differing.filter(({ path }) => !isUncovered(path)),
    uncovered: differing.map(({ path }) => path).filter(isUncovered),
    madeFolders: foldersOnlyIn(second, first),
    removedFolders: foldersOnlyIn(first, second),
  };
}

export function isSame(a: SavedFile | undefined, b: SavedFile | undefined): boolean {
  return a?.hash === b?.hash && a?.mode === b?.mode;
}

/** "a/b/c" gives "a/b/c", "a/b" and "a". */
export function withParents(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === "." || parent === path ? [path] : [path, ...withParents(parent)];
}

/**
 * Takes out of the plan each change that would remove the only copy of something, or that a remaining file blocks.
 *
 * Leaving one file can make another the only copy. After `mv a b; mv data/x a`, the file `a` must stay, so the old `a`
 * cannot come back, so `b` must stay too. That is why this repeats until nothing more is taken out.
 */
function keepOnlyCopies(
  plan: Plan,
  current: Snapshot,
  start: Snapshot,
  log: Pick<ChangeLog, "changes" | "movedIn">,
  read: ReadFile,
): Plan {
  const { left } = plan;
  const originals = originalsIn(current, start, log);
  const movedIn = byPath(log.movedIn);
  // A file that was moved in is still the only copy after the turn has edited it.
  const removesMovedIn = ({ path, before }: Change): boolean => before !== undefined && movedIn.has(path);
  let { changes } = plan;
  for (;;) {
    const notRestored = log.changes.flatMap(({ path, before, after }): Original[] => {
      return before && left.has(path) ? [{ ...before, wasRemoved: !after || left.get(path) === "only copy" }] : [];
    });
    const mayBeOnlyCopy = onlyCopyTest([...originals, ...notRestored], current, read);
    const isBlocked = blockedTest({ ...plan, changes }, current);
    for (const change of changes) {
      if (removesMovedIn(change) || mayBeOnlyCopy(change)) left.set(change.path, "only copy");
      else if (isBlocked(change)) left.set(change.path, "changed by you");
    }
    const remaining = changes.filter(({ path }) => !left.has(path));
    if (remaining.length === changes.length) return { ...plan, changes };
    changes = remaining;
  }
}

/** A file cannot be written where a folder remains, or under a path that remains a file. */
function blockedTest({ changes, removeFolders }: Plan, current: Snapshot): (change: Change) => boolean {
  const removed = new Set([...changes.filter(({ after }) => !after).map(({ path }) => path), ...removeFolders]);
  const files = new Set(current.files.map(({ path }) => path).filter((path) => !removed.has(path)));
  const folders = new Set(current.folders.filter((path) => !removed.has(path)).flatMap(withParents));
  for (const file of files) for (const parent of withParents(file).slice(1)) folders.add(parent);
  return ({ path, after }) => {
    const parents = withParents(path).slice(1);
    return after !== undefined && (folders.has(path) || parents.some((parent) => files.has(parent)));
  };
}

/** Whether a path is skipped in the snapshot, lies in a skipped folder, or is a folder that holds something skipped. */
function uncoveredIn({ skipped }: Snapshot): (path: string) => boolean {
  const [exactly, orAbove] = [new Set(skipped), new Set(skipped.flatMap(withParents))];
  return (path) => orAbove.has(path) || withParents(path).some((step) => exactly.has(step));
}

function deepestFirst(folders: string[]): string[] {
  return folders.toSorted().reverse();
}
