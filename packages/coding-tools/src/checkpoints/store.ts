/**
 * The checkpoint store: one private folder for each project and user.
 *
 *     <home>/checkpoints/<hash>/7.json           a checkpoint, which names its snapshot (since format 1)
 *     <home>/checkpoints/<hash>/7.changes.json   what the turn, rollback or undo after it changed (since format 2)
 *     <home>/checkpoints/<hash>/blobs/<sha256>   a snapshot or a file's content; see blobs.ts
 */
import { existsSync, readFileSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ConfigError, realPath, type Session, writeAtomic } from "@mini-hermes/five-module/layer";
import { namesIn, statsOf } from "../paths.ts";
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

type Owner = [user: number, group: number];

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

export function storeOf({ home, root, userId }: Session): Store {
  return new Store(join(home, "checkpoints", sha256(JSON.stringify([realPath(root), userId])).slice(0, 16)));
}

/** The stores of all projects and users. */
export function allStores(home: string): Store[] {
  return namesIn(join(home, "checkpoints")).map((name) => new Store(join(home, "checkpoints", name)));
}

export class Store {
  constructor(readonly folder: string) {}

  /** Newest first. */
  list(): Checkpoint[] {
    return this.ids().flatMap((id) => {
      const record = readRecord<Checkpoint>(join(this.folder, `${id}.json`), CHECKPOINT_VERSION);
      // A record that a crash cut short, or that another process is still writing, must not hide the others.
      return typeof record?.snapshot === "string" ? { ...record, id } : [];
    });
  }

  async add(record: Omit<Checkpoint, "id">): Promise<Checkpoint> {
    const text = JSON.stringify({ version: CHECKPOINT_VERSION, ...record });
    const [newest = 0] = this.ids();
    for (let id = newest + 1; ; id++) {
      try {
        await writeFile(join(this.folder, `${id}.json`), text, { flag: "wx", mode: 0o600 });
        return { ...record, id };
      } catch (error) {
        // EEXIST means that another session in the same project has just taken this number.
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      }
    }
  }

  async remove(id: number): Promise<void> {
    await rm(join(this.folder, `${id}.json`), { force: true });
    await rm(this.logPath(id), { force: true });
  }

  async readSnapshot({ snapshot }: Checkpoint): Promise<Snapshot> {
    return JSON.parse((await readBlob(this.folder, snapshot)).toString());
  }

  /** Undefined if there is none, or if it is damaged. */
  async latestSnapshot(): Promise<Snapshot | undefined> {
    const [latest] = this.list();
    return latest && this.readSnapshot(latest).catch(() => undefined);
  }

  /** The log is written before any file changes, so a missing log is an empty one. A damaged log counts as incomplete. */
  readLog({ id, at, kind }: Checkpoint): ChangeLog {
    const path = this.logPath(id);
    // Before format 3 an undo had no log, so `/redo` has to skip it.
    if (!existsSync(path)) return { ...emptyChangeLog(at), status: kind === "undo" ? "skipped" : "complete" };
    return { ...emptyChangeLog(at), status: "recording", ...readRecord<ChangeLog>(path, CHANGE_LOG_VERSION) };
  }

  writeLog(id: number, log: ChangeLog): Promise<void> {
    return writeAtomic(this.logPath(id), JSON.stringify({ version: CHANGE_LOG_VERSION, ...log }), { mode: 0o600 });
  }

  async setStatus(checkpoint: Checkpoint, status: ChangeLog["status"]): Promise<void> {
    await this.writeLog(checkpoint.id, { ...this.readLog(checkpoint), status }).catch((error) => {
      throw new ConfigError(`This could not be recorded. Fix the cause, and run the command again. ${error.message}`);
    });
  }

  /** What file tools have written, in the logs that were saved since `time`. Turns that were undone do not count. */
  writesSince(time: number): ChangeLog["written"] {
    const paths = this.ids().map((id) => this.logPath(id));
    const recent = paths.filter((path) => (statsOf(path)?.mtimeMs ?? 0) >= time - CLOCK_STEP_MS);
    // Another project's store may have a newer format, and that must not stop an undo in this one.
    const logs = recent.map((path) => readRecord<ChangeLog>(path, Number.POSITIVE_INFINITY));
    return logs.flatMap((log) => (log?.status === "undone" ? [] : (log?.written ?? [])));
  }

  private logPath(id: number): string {
    return join(this.folder, `${id}.changes.json`);
  }

  private ids(): number[] {
    const names = namesIn(this.folder).filter((name) => /^\d+\.json$/.test(name));
    return names.map((name) => Number.parseInt(name, 10)).sort((a, b) => b - a);
  }
}

export function emptyChangeLog(since: number): ChangeLog {
  const lists = { changes: [], madeFolders: [], removedFolders: [], uncovered: [], written: [], blobs: [] };
  return { status: "complete", since, ...lists };
}

/**
 * Returns a test for the changes of one turn: did another session's file tools write that file meanwhile, or later?
 * It looks in every store, because another user, or an agent that was started in a subfolder, has a different one.
 */
export function othersChanges(session: Session, turn: Checkpoint): (change: Change) => boolean {
  const { at } = turn;
  const writes = allStores(session.home).flatMap((store) => {
    // Two users may give their sessions the same id.
    const isOwnStore = store.folder === storeOf(session).folder;
    return store.writesSince(at).filter((write) => !isOwnStore || write.session !== turn.session);
  });
  const top = realPath(session.root);
  return ({ path, since = at }) => writes.some((write) => write.at >= since && write.path === join(top, path));
}

/** Undefined if the file is missing or damaged. */
function readRecord<T>(file: string, newest: number): T | undefined {
  let record: T & { version: number };
  try {
    record = JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
  if (!(record?.version > newest)) return record;
  throw new ConfigError(`${file} has format ${record.version}, and this mini-hermes reads ${newest}. Upgrade it.`);
}
