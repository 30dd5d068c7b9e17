/** What it takes to get from one snapshot to another. The rule: never touch what there is no copy of. */
import { posix } from "node:path";
import type { SavedFile, Snapshot } from "./store.ts";

/** Without `now` the file is brought back; without `wanted` it is deleted. */
export interface Change {
  path: string;
  now: SavedFile | undefined;
  wanted: SavedFile | undefined;
}

export interface Plan {
  changes: Change[];
  /** Files that one of the two snapshots has no copy of. */
  leftAlone: string[];
}

export function planRollback(current: Snapshot, target: Snapshot): Plan {
  const [now, wanted] = [byPath(current), byPath(target)];
  const differing = [...new Set([...now.keys(), ...wanted.keys()])]
    .sort()
    .map((path) => ({ path, now: now.get(path), wanted: wanted.get(path) }))
    .filter((change) => change.now?.hash !== change.wanted?.hash || change.now?.mode !== change.wanted?.mode);

  // Absent from a snapshot can mean "did not exist" or "was not copied". Only the first allows a change.
  const skipped = new Set([...current.skipped, ...target.skipped]);
  const holdsSkipped = new Set(current.skipped.flatMap(lineage));
  const leftAlone = new Set<string>();
  for (const { path } of differing) {
    if (holdsSkipped.has(path) || lineage(path).some((step) => skipped.has(step))) leftAlone.add(path);
  }
  return { changes: differing.filter(({ path }) => !leftAlone.has(path)), leftAlone: [...leftAlone] };
}

/** The path, and each folder above it. */
export function lineage(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === "." || parent === path ? [path] : [path, ...lineage(parent)];
}

function byPath({ files }: Snapshot): Map<string, SavedFile> {
  return new Map(files.map((file) => [file.path, file]));
}
