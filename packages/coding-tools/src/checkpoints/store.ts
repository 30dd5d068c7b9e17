/**
 * The checkpoint store: one private folder for each project and user.
 *
 *     <home>/checkpoints/<hash>/7.json           a checkpoint, which names its snapshot (since format 1)
 *     <home>/checkpoints/<hash>/7.changes.json   what the turn, rollback or undo after it changed (since format 2)
 *     <home>/checkpoints/<hash>/blobs/<sha256>   a snapshot or a file's content; see blobs.ts
 */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ConfigError, realPath, type Session, writeAtomic } from "@mini-hermes/five-module/layer";
import { readBlob, sha256 } from "./blobs.ts";

const CHECKPOINT_VERSION = 1;
const CHANGE_LOG_VERSION = 3;
/** Some disks keep a file's time in steps of two seconds. */
export const CLOCK_STEP_MS = 2000;

export interface Limits {
  /** How many checkpoints a project keeps. Default: 30. */
  keep: number;
  /** Older checkpoints are deleted. Default: 14. */
  maxAgeDays: number;
  /** A project with more files and folders gets no checkpoints. Default: 20,000. */
  maxFiles: number;
  /** A project with more bytes gets no checkpoints. Its checkpoints together hold at most twice this. Default: 200 MB. */
  maxBytes: number;
  /** A larger file is copied only when an undo is about to overwrite or remove it. Default: 5 MB. */
  maxFileBytes: number;
}

export interface Checkpoint {
  id: number;
  at: number;
  session: string;
  user: string | undefined;
  /** What came after it. "manual" means that `/checkpoint` took it. */
  kind: "turn" | "manual" | "rollback" | "undo" | "redo";
  label: string;
  /** For "undo": the checkpoint of the turn that was undone. */
  undid?: number;
  /** For "redo": the checkpoint of the turn that was brought back. */
  redid?: number;
  /** Absent in a checkpoint of format 1, which knows only the state before its turn. */
  hasChangeLog?: true;
  /** The hash of its snapshot. */
  snapshot: string;
}

/** The project at one moment. Paths are relative to the project, with forward slashes. */
export interface Snapshot {
  /** When the scan began, in milliseconds since 1970. */
  at: number;
  /** The covered files: those whose content a checkpoint copies. */
  files: SavedFile[];
  folders: string[];
  /** The owner and mode of each folder. Absent before format 3. */
  folderAccess?: { path: string; owner: Owner; mode: number }[];
  /** Files and whole folders that exist but are not covered. They are never restored, overwritten or deleted. */
  skipped: string[];
  /** Paths at or under `skipped` that are covered all the same, because an earlier snapshot holds a copy of them. */
  stillCovered?: string[];
  /** The files at or under `skipped`, so that we notice when one changes or moves. Absent in format 1. */
  uncovered?: FileInfo[];
}

export interface FileInfo {
  path: string;
  size: number;
  /** Changes whenever the file does, so an unchanged file need not be read again. */
  stamp: string;
}

export interface SavedFile extends FileInfo {
  /** The SHA-256 of the content. */
  hash: string;
  /** Permission bits, or "link" when the content is a link's target. */
  mode: number | "link";
  /** Absent before format 3. */
  owner?: Owner;
}

export type Owner = [user: number, group: number];

/** What one turn, rollback or undo changed. */
export interface ChangeLog {
  /**
   * "recording": a tool call was running when this was written, so the list may be incomplete.
   * "undoing": an undo has begun and has not finished. "skipped": the user ran `/undo --skip`.
   */
  status: "recording" | "complete" | "undoing" | "undone" | "skipped";
  /** When the turn began. */
  since: number;
  changes: Change[];
  madeFolders: string[];
  removedFolders: string[];
  /** Paths that changed but are not covered, so the change cannot be undone. */
  uncovered: string[];
  /** When a file tool last wrote each real path, so that another session does not undo that write as its own. */
  written: { path: string; at: number; session: string }[];
  /** Blobs that were stored during the turn and are not in its checkpoint. */
  blobs: string[];
}

/** Without `before` the file was created, and without `after` it was deleted. */
export interface Change {
  path: string;
  before: SavedFile | undefined;
  after: SavedFile | undefined;
  /** The file changed while a command, a job or a tool without declared effects ran. Anyone may have changed it. */
  byCommand?: boolean;
  /** When the file was last known to be as in `before`. Absent before format 3. */
  since?: number;
  /** Someone else changed the file between two of the turn's calls. */
  alsoByUser?: boolean;
}

export function storeOf({ home, root, userId }: Session): string {
  return join(home, "checkpoints", sha256(JSON.stringify([realPath(root), userId])).slice(0, 16));
}

/** Newest first. */
export async function listCheckpoints(store: string): Promise<Checkpoint[]> {
  const found: Checkpoint[] = [];
  for (const id of storedIds(store)) {
    const record = readRecord<Checkpoint>(join(store, `${id}.json`), CHECKPOINT_VERSION);
    // A record that a crash cut short, or that another process is still writing, must not hide the others.
    if (typeof record?.snapshot === "string") found.push({ ...record, id });
  }
  return found;
}

export async function addCheckpoint(store: string, record: Omit<Checkpoint, "id">): Promise<Checkpoint> {
  const text = JSON.stringify({ version: CHECKPOINT_VERSION, ...record });
  const [newest = 0] = storedIds(store);
  for (let id = newest + 1; ; id++) {
    try {
      await writeFile(join(store, `${id}.json`), text, { flag: "wx", mode: 0o600 });
      return { ...record, id };
    } catch (error) {
      // EEXIST means that another session in the same project has just taken this number.
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

export async function removeCheckpoint(store: string, id: number): Promise<void> {
  await rm(join(store, `${id}.json`), { force: true });
  await rm(changeLogPath(store, id), { force: true });
}

export async function readSnapshot(store: string, { snapshot }: Checkpoint): Promise<Snapshot> {
  return JSON.parse((await readBlob(store, snapshot)).toString());
}

export function emptyChangeLog(since: number): ChangeLog {
  const lists = { changes: [], madeFolders: [], removedFolders: [], uncovered: [], written: [], blobs: [] };
  return { status: "complete", since, ...lists };
}

/** The log is written before any file changes, so a missing log is an empty one. A damaged log counts as incomplete. */
export async function readChangeLog(store: string, { id, at, kind }: Checkpoint): Promise<ChangeLog> {
  const path = changeLogPath(store, id);
  // Before format 3 an undo had no log, so `/redo` has to skip it.
  if (!existsSync(path)) return { ...emptyChangeLog(at), status: kind === "undo" ? "skipped" : "complete" };
  return { ...emptyChangeLog(at), status: "recording", ...readRecord<ChangeLog>(path, CHANGE_LOG_VERSION) };
}

export function writeChangeLog(store: string, id: number, log: ChangeLog): Promise<void> {
  const text = JSON.stringify({ version: CHANGE_LOG_VERSION, ...log });
  return writeAtomic(changeLogPath(store, id), text, { mode: 0o600 });
}

function changeLogPath(store: string, id: number): string {
  return join(store, `${id}.changes.json`);
}

/**
 * Returns a test for the changes of one turn: did another session's file tools write that file meanwhile, or later?
 * It looks in every store, because another user, or an agent that was started in a subfolder, has a different one.
 */
export async function othersChanges(session: Session, { id, at }: Checkpoint): Promise<(change: Change) => boolean> {
  const [store, root] = [storeOf(session), realPath(session.root)];
  const logs: (ChangeLog | undefined)[] = [];
  for (const folder of await entriesOf(dirname(store))) {
    for (const file of await entriesOf(folder)) {
      if (!file.endsWith(".changes.json") || file === changeLogPath(store, id)) continue;
      const savedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (savedAt >= at - CLOCK_STEP_MS) logs.push(readRecord<ChangeLog>(file, Number.POSITIVE_INFINITY));
    }
  }
  const writes = logs.flatMap((log) => (log?.status === "undone" ? [] : (log?.written ?? [])));
  const byOthers = writes.filter((write) => write.session !== session.id);
  return ({ path, since = at }) => byOthers.some((write) => write.at >= since && write.path === join(root, path));
}

export async function entriesOf(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
}

/** Undefined if the file is missing or damaged. */
function readRecord<T>(file: string, newestVersion: number): T | undefined {
  let record: T & { version: number };
  try {
    record = JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
  if (record?.version > newestVersion) {
    throw new ConfigError(
      `${file} has format ${record.version}, and this mini-hermes reads ${newestVersion}. Upgrade it.`,
    );
  }
  return record;
}

function storedIds(store: string): number[] {
  const names = existsSync(store) ? readdirSync(store) : [];
  const ids = names.filter((name) => /^\d+\.json$/.test(name)).map((name) => Number.parseInt(name, 10));
  return ids.sort((a, b) => b - a);
}
