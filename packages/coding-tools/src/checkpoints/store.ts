/**
 * The checkpoint store: one private folder for each project and user.
 *
 *     <home>/checkpoints/<hash>/7.json           a checkpoint, which names its snapshot (since format 1)
 *     <home>/checkpoints/<hash>/7.changes.json   what the turn after it changed (since format 2)
 *     <home>/checkpoints/<hash>/blobs/<sha256>   a snapshot or a file's content, gzipped and stored once
 */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzipSync } from "node:zlib";
import { ConfigError, realPath, type Session, writeAtomic, writeAtomicSync } from "@mini-hermes/five-module/layer";

const CHECKPOINT_VERSION = 1;
const CHANGE_LOG_VERSION = 2;

export interface Limits {
  /** How many checkpoints a project keeps. Default: 30. */
  keep: number;
  /** Older checkpoints are deleted. Default: 14. */
  maxAgeDays: number;
  /** A project with more files and folders gets no checkpoints. Default: 20,000. */
  maxFiles: number;
  /** A project with more bytes gets no checkpoints. Its checkpoints together hold at most twice this. Default: 200 MB. */
  maxBytes: number;
  /** A larger file is not copied. Default: 5 MB. */
  maxFileBytes: number;
}

export interface Checkpoint {
  id: number;
  at: number;
  session: string;
  user: string | undefined;
  /** What came after it. "manual" means that `/checkpoint` took it. */
  kind: "turn" | "manual" | "rollback" | "undo";
  label: string;
  /** For "undo": the checkpoint of the turn that was undone. */
  undid?: number;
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
  /** Files and whole folders that exist but are not covered. They are never restored, overwritten or deleted. */
  skipped: string[];
  /** The files at or under `skipped`, so that we notice when one changes or moves. Absent in format 1. */
  uncovered?: FileInfo[];
}

export interface FileInfo {
  path: string;
  size: number;
  /** Changes whenever the file does, so an unchanged file need not be read again. */
  stamp: string;
  /** The inode number and birth time, which stay the same when the file is moved. Absent in format 1. */
  inode?: string;
  /** The SHA-256 of the content, if the file was read. */
  hash?: string;
}

export interface SavedFile extends FileInfo {
  hash: string;
  /** Permission bits, or "link" when the content is a link's target. */
  mode: number | "link";
}

/** What one turn, or one rollback, changed. */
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
  /** Files that were moved here from a place that is not covered, as they were when they arrived. */
  movedIn: SavedFile[];
  /** Blobs that were stored during the turn and are not in its checkpoint. */
  blobs: string[];
}

/** Without `before` the file was created, and without `after` it was deleted. */
export interface Change {
  path: string;
  before: SavedFile | undefined;
  after: SavedFile | undefined;
  /** A shell command or another tool without declared effects made it, so its content could come from anywhere. */
  byCommand?: boolean;
  /** Someone else changed the file between two of the turn's calls. */
  alsoByUser?: boolean;
}

export function storeOf({ home, root, userId }: Session): string {
  return join(home, "checkpoints", sha256(JSON.stringify([realPath(root), userId])).slice(0, 16));
}

/** Newest first. */
export async function listCheckpoints(store: string): Promise<Checkpoint[]> {
  const found: Checkpoint[] = [];
  for (const id of await storedIds(store)) {
    const record = await readRecord<Checkpoint>(join(store, `${id}.json`), CHECKPOINT_VERSION);
    // A record that a crash cut short, or that another process is still writing, must not hide the others.
    if (typeof record?.snapshot === "string") found.push({ ...record, id });
  }
  return found;
}

export async function addCheckpoint(store: string, record: Omit<Checkpoint, "id">): Promise<Checkpoint> {
  const text = JSON.stringify({ version: CHECKPOINT_VERSION, ...record });
  const [newest = 0] = await storedIds(store);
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
  const lists = { changes: [], madeFolders: [], removedFolders: [], uncovered: [], movedIn: [], blobs: [] };
  return { status: "complete", since, ...lists };
}

/** The log is written before any file changes, so a missing log is an empty one. A damaged log counts as incomplete. */
export async function readChangeLog(store: string, { id, at }: Checkpoint): Promise<ChangeLog> {
  const path = changeLogPath(store, id);
  if (!existsSync(path)) return emptyChangeLog(at);
  return { ...emptyChangeLog(at), status: "recording", ...(await readRecord<ChangeLog>(path, CHANGE_LOG_VERSION)) };
}

export function writeChangeLog(store: string, id: number, log: ChangeLog): Promise<void> {
  const text = JSON.stringify({ version: CHANGE_LOG_VERSION, ...log });
  return writeAtomic(changeLogPath(store, id), text, { mode: 0o600 });
}

export function changeLogPath(store: string, id: number): string {
  return join(store, `${id}.changes.json`);
}

/** Synchronous and without `fsync`, which is several times quicker for thousands of small files. */
export function putBlob(store: string, bytes: Buffer): string {
  const hash = sha256(bytes);
  if (!existsSync(join(store, "blobs", hash))) {
    writeAtomicSync(join(store, "blobs", hash), gzipSync(bytes, { level: 1 }), { mode: 0o600, flush: false });
  }
  return hash;
}

export async function readBlob(store: string, hash: string): Promise<Buffer> {
  const file = join(store, "blobs", hash);
  if (!/^[0-9a-f]{64}$/.test(hash) || !existsSync(file)) throw new ConfigError(`The stored copy ${file} is missing.`);
  const bytes = await promisify(gunzip)(await readFile(file)).catch(() => undefined);
  if (bytes && sha256(bytes) === hash) return bytes;
  // If the damaged blob stayed, every later checkpoint would take it for a good copy.
  await rm(file, { force: true });
  throw new ConfigError(`The stored copy ${file} is damaged.`);
}

export function sha256(content: Buffer | string): string {
  return createHash("sha256").update(content).digest("hex");
}

async function readRecord<T>(file: string, newestVersion: number): Promise<T | undefined> {
  const record = await readFile(file, "utf8")
    .then((text) => JSON.parse(text))
    .catch(() => undefined);
  if (record?.version > newestVersion) {
    throw new ConfigError(
      `${file} has format ${record.version}, and this mini-hermes reads ${newestVersion}. Upgrade it.`,
    );
  }
  return record;
}

async function storedIds(store: string): Promise<number[]> {
  const names = existsSync(store) ? await readdir(store) : [];
  const ids = names.filter((name) => /^\d+\.json$/.test(name)).map((name) => Number.parseInt(name, 10));
  return ids.sort((a, b) => b - a);
}
