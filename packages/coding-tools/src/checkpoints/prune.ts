/** Deletes old checkpoints, by number, age and size, and the blobs that only they used. */
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Session } from "@mini-hermes/five-module/layer";
import { namesIn, statsOf } from "../paths.ts";
import { allStores, type Checkpoint, type Limits, type Store, storeOf } from "./store.ts";

const HOUR_MS = 3_600_000;

export async function prune(session: Session, { keep, maxAgeDays, maxBytes }: Limits): Promise<void> {
  const store = storeOf(session);
  const oldest = Date.now() - maxAgeDays * 24 * HOUR_MS;
  let isFull = false;
  await retain(store, ({ at }, rank, bytes) => {
    // Once one checkpoint goes, all older ones go too. A gap would let `/undo` pass over a turn.
    isFull ||= rank > 0 && (rank >= keep || at < oldest || bytes > 2 * maxBytes);
    return !isFull;
  });

  // A project that is never opened again would keep its checkpoints for ever, so we prune other projects too.
  for (const other of allStores(session.home)) {
    if (other.folder !== store.folder && isOlder(other.folder, oldest))
      await retain(other, ({ at }) => at >= oldest).catch(() => {});
  }
}

/** Deleting a session deletes the copies and the prompts that only its checkpoints held. */
export async function forgetSession(home: string, id: string, userId: string | undefined): Promise<void> {
  for (const store of allStores(home)) {
    const isOwn = ({ session, user }: Checkpoint): boolean => session === id && user === userId;
    if (store.list().some(isOwn)) await retain(store, (checkpoint) => !isOwn(checkpoint));
  }
}

/** Goes from newest to oldest. `bytes` is what the store would hold with this checkpoint kept. */
async function retain(
  store: Store,
  isKept: (checkpoint: Checkpoint, rank: number, bytes: number) => boolean,
): Promise<void> {
  const needed = new Set<string>();
  const released = new Set<string>();
  let bytes = 0;

  for (const [rank, checkpoint] of store.list().entries()) {
    const snapshot = await store.readSnapshot(checkpoint).catch(() => undefined);
    // A large file that an undo saved does not count, or the next turn would delete its only copy.
    const notCounted = new Set(snapshot?.stillCovered);
    const files = snapshot?.files.filter(({ hash }) => !needed.has(hash));
    const fresh = new Map(files?.map(({ path, hash, size }) => [hash, notCounted.has(path) ? 0 : size]));
    const total = [...fresh.values()].reduce((sum, size) => sum + size, bytes);
    const kept = isKept(checkpoint, rank, total);
    const { blobs, changes } = store.readLog(checkpoint);
    const earlierVersions = changes.flatMap(({ before }) => before?.hash ?? []);
    const used = [checkpoint.snapshot, ...fresh.keys(), ...blobs, ...earlierVersions];
    for (const hash of used) (kept ? needed : released).add(hash);
    if (kept) bytes = total;
    else await store.remove(checkpoint.id);
  }

  for (const name of namesIn(join(store.folder, "blobs"))) {
    if (needed.has(name)) continue;
    // A young blob that no checkpoint names may belong to one that another process is still taking.
    const blob = join(store.folder, "blobs", name);
    if (released.has(name) || isOlder(blob, Date.now() - HOUR_MS)) await rm(blob, { force: true });
  }
}

function isOlder(path: string, time: number): boolean {
  return (statsOf(path)?.mtimeMs ?? time) < time;
}
