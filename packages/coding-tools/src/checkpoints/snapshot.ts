/** Taking a checkpoint: store each covered file that is not stored yet, then the list of them all. */
import { readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Session } from "@mini-hermes/five-module/layer";
import { printable } from "../paths.ts";
import type { Limits } from "./limits.ts";
import {
  addCheckpoint,
  type Checkpoint,
  hasBlob,
  listCheckpoints,
  putBlob,
  readSnapshot,
  type SavedFile,
  type Snapshot,
  storeOf,
} from "./store.ts";
import { stampOf, survey } from "./survey.ts";

/** Some disks keep time in steps of two seconds. A file changed twice within one step keeps its stamp. */
const CLOCK_STEP_MS = 2000;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\s|\\n)+[\w+/-]{4}/;

export async function takeSnapshot(session: Session, limits: Limits, signal: AbortSignal): Promise<Snapshot> {
  const at = Date.now();
  const store = storeOf(session);
  const { files: covered, folders, skipped } = await survey(session, limits, signal);
  const savedCopy = await lastCopies(store);
  const files: SavedFile[] = [];

  for (const [index, { path, stats }] of covered.entries()) {
    // Lets an interrupt be heard.
    if (index % 50 === 0) await setImmediate();
    signal.throwIfAborted();
    const file = savedCopy(path, stats) ?? copy(path, stats, session, store);
    if (file) files.push(file);
    else skipped.push(path);
  }
  return { at, files, folders, skipped };
}

export async function saveCheckpoint(
  session: Session,
  snapshot: Snapshot,
  about: Pick<Checkpoint, "kind" | "label" | "undid">,
): Promise<Checkpoint> {
  const store = storeOf(session);
  const hash = putBlob(store, Buffer.from(JSON.stringify(snapshot)));
  const label = printable([...session.mask(about.label).replace(/\s+/g, " ").trim()].slice(0, 60).join(""));
  return addCheckpoint(store, {
    ...about,
    label,
    at: snapshot.at,
    session: session.id,
    user: session.userId,
    snapshot: hash,
  });
}

function copy(path: string, stats: Stats, session: Session, store: string): SavedFile | undefined {
  const isLink = stats.isSymbolicLink();
  const bytes = contentOf(join(session.root, path), isLink);
  if (!bytes || holdsKey(bytes, session)) return undefined;
  const mode = isLink ? "link" : stats.mode & 0o777;
  return { path, hash: putBlob(store, bytes), size: bytes.length, mode, stamp: stampOf(stats) };
}

function contentOf(file: string, isLink: boolean): Buffer | undefined {
  try {
    return isLink ? readlinkSync(file, "buffer") : readFileSync(file);
  } catch {
    return undefined;
  }
}

/** Without its NUL bytes, a key in a UTF-16 file reads like any other. */
function holdsKey(bytes: Buffer, session: Session): boolean {
  const text = bytes.toString("latin1").replaceAll("\0", "");
  return session.mask(text) !== text || PRIVATE_KEY.test(text);
}

/** Looks up a file in the last checkpoint, if it has not changed since. */
async function lastCopies(store: string): Promise<(path: string, stats: Stats) => SavedFile | undefined> {
  const [last] = await listCheckpoints(store);
  const snapshot = last && (await readSnapshot(store, last).catch(() => undefined));
  const copies = new Map(snapshot?.files.map((file) => [file.path, file]));
  return (path, stats) => {
    const file = copies.get(path);
    const wasSettled = last && stats.ctimeMs < last.at - CLOCK_STEP_MS;
    return wasSettled && file?.stamp === stampOf(stats) && hasBlob(store, file.hash) ? file : undefined;
  };
}
