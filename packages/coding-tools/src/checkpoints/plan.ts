/**
 * Decides which files an undo or a rollback changes, and which it leaves. It changes nothing itself.
 *
 * Both leave a file that is not covered. An undo also leaves every file that someone else is known to have changed.
 */
import { withParents } from "../paths.ts";
import { byPath, uncoveredIn } from "./snapshot.ts";
import type { Change, ChangeLog, SavedFile, Snapshot } from "./store.ts";

export interface Plan {
  /** The project as it is now. */
  current: Snapshot;
  /**
   * What to do. `before` is the file as it is now, and `after` is the file as it should become.
   * A change with `byCommand` may take back the user's own work, so the user is asked about it separately.
   */
  changes: Change[];
  /** Deepest first. A folder is removed only if it is empty by then. */
  removeFolders: string[];
  makeFolders: string[];
  /** The files that stay as they are, each with the reason. */
  left: Map<string, Reason>;
}

export type Reason = "not covered" | "changed by you" | "another session" | "in the way" | "appeared" | "not picked";

// #region plan-undo
/** Reverses the changes in a log. `isOthers` tells whether another session's file tools made one of them. */
export function planUndo(current: Snapshot, log: ChangeLog, isOthers: (change: Change) => boolean): Plan {
  const now = byPath(current.files);
  const isUncovered = uncoveredIn(current);
  const left = new Map<string, Reason>(log.uncovered.map((path) => [path, "not covered"]));
  const changes: Change[] = [];

  for (const change of log.changes) {
    const { path, before, after, byCommand, alsoByUser } = change;
    const file = now.get(path);
    if (isUncovered(path)) left.set(path, "not covered");
    // The file may be back already, for example after an undo that was killed half-way.
    else if (isSame(file, before)) continue;
    else if (isOthers(change)) left.set(path, "another session");
    else if (alsoByUser || !isSame(file, after)) left.set(path, "changed by you");
    else changes.push({ path, before: file, after: before, byCommand });
  }

  const folders = new Set(current.folders);
  const removeFolders = deepestFirst(log.madeFolders.filter((folder) => folders.has(folder)));
  const makeFolders = log.removedFolders.filter((folder) => !folders.has(folder));
  return withoutBlocked({ current, changes, removeFolders, makeFolders, left });
}
// #endregion plan-undo

/** Restores the whole project to `target`, whoever changed it. `logs` are those of the turns since then. */
export function planRollback(current: Snapshot, target: Snapshot, logs: ChangeLog[]): Plan {
  const found = compare(current, target);
  const byCommands = byPath(logs.flatMap((log) => log.changes.filter(({ byCommand }) => byCommand)));
  // A file that appeared during a command may be the only copy of something, as after `mv data fixtures`.
  const changes = found.changes.map((change) => ({
    ...change,
    byCommand: !change.after && byCommands.has(change.path),
  }));
  const left = new Map<string, Reason>(found.uncovered.map((path) => [path, "not covered"]));
  const removeFolders = deepestFirst(found.removedFolders);
  return withoutBlocked({ current, changes, removeFolders, makeFolders: found.madeFolders, left });
}

/** Takes these files out of a plan, with the reason that the user will read. */
export function leave(plan: Plan, paths: string[], reason: Reason): Plan {
  if (paths.length === 0) return plan;
  const left = new Map([...plan.left, ...paths.map((path) => [path, reason] as const)]);
  const changes = plan.changes.filter(({ path }) => !left.has(path));
  // Whoever changed those files may have made or removed folders too, so only those of the remaining files change.
  const needed = new Set(changes.flatMap(({ path }) => withParents(path)));
  const removeFolders = plan.removeFolders.filter((folder) => needed.has(folder));
  const makeFolders = plan.makeFolders.filter((folder) => needed.has(folder));
  return withoutBlocked({ ...plan, changes, removeFolders, makeFolders, left });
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

/** A file cannot be written where a folder remains, or under a path that remains a file. */
function withoutBlocked(plan: Plan): Plan {
  const deleted = plan.changes.filter(({ after }) => !after).map(({ path }) => path);
  const removed = new Set([...deleted, ...plan.removeFolders]);
  const files = new Set(plan.current.files.map(({ path }) => path).filter((path) => !removed.has(path)));
  const folders = new Set(plan.current.folders.filter((path) => !removed.has(path)).flatMap(withParents));
  for (const file of files) for (const parent of withParents(file).slice(1)) folders.add(parent);

  const left = new Map(plan.left);
  const changes: Change[] = [];
  for (const change of plan.changes) {
    const [, ...parents] = withParents(change.path);
    const isBlocked = change.after && (folders.has(change.path) || parents.some((parent) => files.has(parent)));
    if (isBlocked) left.set(change.path, "in the way");
    else changes.push(change);
  }
  return { ...plan, changes, left };
}

function deepestFirst(folders: string[]): string[] {
  return folders.toSorted().reverse();
}
