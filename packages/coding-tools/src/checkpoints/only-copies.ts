/**
 * Decides whether deleting or overwriting a file could destroy the only copy of something.
 *
 * Say that `data/` is in `.gitignore`, and the model runs `mv data fixtures`. No checkpoint has a copy of `data/`,
 * so undo cannot bring it back, and deleting the "new" folder `fixtures/` would lose it for good.
 */
import { byPath, TOOL_FOLDER } from "./snapshot.ts";
import { type Change, type ChangeLog, type FileInfo, type Snapshot, sha256 } from "./store.ts";

/** A file that existed once, is no longer as it was, and will not be restored. */
export interface Original extends FileInfo {
  /** It was deleted or moved away, and not merely edited. */
  wasRemoved?: boolean;
}

/** The present content of a covered file. Undefined if it cannot be read. */
export type ReadFile = (path: string) => Buffer | undefined;

/** We look inside a changed file for at most this many originals, because each costs two hashes. */
const MAX_SEARCHED = 50;

/** The uncovered files that have changed since `start`, the files that were moved in, and those that the user changed. */
export function originalsIn(
  current: Snapshot,
  start: Snapshot,
  log: Pick<ChangeLog, "changes" | "movedIn">,
): Original[] {
  const present = byPath<FileInfo>([...current.files, ...(current.uncovered ?? [])]);
  function differsNow({ path, stamp, hash }: FileInfo): boolean {
    const now = present.get(path);
    return hash && now?.hash ? hash !== now.hash : stamp !== now?.stamp;
  }
  const uncovered = (start.uncovered ?? []).filter((file) => !TOOL_FOLDER.test(file.path) && differsNow(file));
  const withoutCopy = [...uncovered, ...log.movedIn].map((file) => ({ ...file, wasRemoved: !present.has(file.path) }));
  const changedByTurn = byPath(log.changes);
  const changedByUser = start.files.filter((file) => !changedByTurn.has(file.path) && differsNow(file));
  return [...withoutCopy, ...changedByUser];
}

/** Returns a test for the changes of a plan. When it is unsure it answers yes, as leaving a file costs little. */
export function onlyCopyTest(all: Original[], current: Snapshot, read: ReadFile): (change: Change) => boolean {
  const originals = all.filter(({ size }) => size > 0);
  const identities = new Set(originals.flatMap(identitiesOf));
  // Private and very large files are never read, so their size is all that we can compare.
  const sizesWithoutHash = new Set(originals.filter(({ hash }) => !hash).map(({ size }) => size));

  const present = [...current.files, ...(current.uncovered ?? [])];
  const hashes = new Set(present.map(({ hash }) => hash));
  const pathsByInode = new Map(present.map(({ inode, path }) => [inode, path]));
  // A file that was overwritten in place keeps its inode, so the inode counts only if it is now at another path.
  const wasMoved = ({ inode, path }: Original): boolean => (pathsByInode.get(inode ?? "") ?? path) !== path;
  const notFound = originals.filter((file) => !(file.hash && hashes.has(file.hash)) && !wasMoved(file));
  const vanished = notFound.filter(({ wasRemoved }) => wasRemoved);
  const smallestVanished = vanished.reduce((least, { size }) => Math.min(least, size), Number.POSITIVE_INFINITY);

  return ({ path, before: now, after: wanted, byCommand }) => {
    if (!now || now.size === 0 || now.hash === wanted?.hash) return false;
    if (identitiesOf(now).some((id) => identities.has(id))) return true;
    if (!byCommand) return false;
    if (sizesWithoutHash.has(now.size)) return true;

    // A deleted original may live on inside another file, as after `tar cf a.tar data; rm -r data`.
    if (vanished.length > 0 && (!wanted || now.size - wanted.size >= smallestVanished)) return true;
    // So may an overwritten one, as after `cp data/a b; echo more >> b; echo > data/a`.
    if (notFound.length === 0) return false;
    const bytes = read(path);
    return !bytes || notFound.slice(0, MAX_SEARCHED).some((original) => startsOrEndsWith(bytes, original));
  };
}

/** A moved file keeps its inode, and a copy has the same hash. */
function identitiesOf({ inode, hash }: FileInfo): string[] {
  return [inode, hash].filter((each) => each !== undefined);
}

function startsOrEndsWith(bytes: Buffer, { size, hash }: Original): boolean {
  return size <= bytes.length && [bytes.subarray(0, size), bytes.subarray(-size)].some((part) => sha256(part) === hash);
}
