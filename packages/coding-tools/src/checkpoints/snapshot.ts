/**
 * Scans the project into a snapshot, and saves a snapshot as a checkpoint.
 *
 * Covered files are hashed and can be copied into the store. Uncovered files (ignored, private, hidden or large)
 * are only listed, so that undo can tell when a turn changed or moved one.
 */
import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import { join, sep } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { ConfigError, isProtectedFile, oneLine, realPath, type Session, walk } from "@mini-hermes/five-module/layer";
import { isInside, isPrivate } from "../paths.ts";
import {
  addCheckpoint,
  type Checkpoint,
  type FileInfo,
  type Limits,
  listCheckpoints,
  putBlob,
  readSnapshot,
  type SavedFile,
  type Snapshot,
  sha256,
  storeOf,
} from "./store.ts";

export interface ScanOptions {
  session: Session;
  limits: Limits;
  signal?: AbortSignal;
  /** Whether to copy the content of covered files into the store. */
  copy: boolean;
  /** Scan only these paths, relative to the project, and what is under them. */
  only?: string[];
  /** An earlier scan in the same turn. Files that are unchanged since then are not checked or read again. */
  previous?: Snapshot;
}

interface Found {
  path: string;
  stats: Stats;
}

/** Installed packages and version control data. They are never copied, even if no `.gitignore` lists them. */
export const TOOL_FOLDER =
  /(^|\/)(node_modules|\.venv|__pycache__|\.pytest_cache|\.mypy_cache|\.git|\.hg|\.svn|\.jj)(\/|$)/;
/** Running tests or `git status` rewrites these, so a change in them does not count as a change. */
const CACHE =
  /(^|\/)(__pycache__|\.\w+_cache|\.cache|\.vite[^/]*|\.hg|\.svn|\.jj|\.git\/(?!(HEAD|refs|config|hooks)\b)[^/]+)$/;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\s|\\n)+[\w+/-]{4}/;

/** Some disks keep time in steps of two seconds, so a file that changes twice within one step keeps its stamp. */
const CLOCK_STEP_MS = 2000;
const UNCOVERED = { maxEntries: 20_000, maxEntriesPerFolder: 5000, maxHashedBytes: 10e6 };

export async function takeSnapshot(options: ScanOptions): Promise<Snapshot> {
  const { session, signal, copy } = options;
  const at = Date.now();
  const store = storeOf(session);
  const unchanged = unchangedSince(options.previous ?? (await latestSnapshot(store)));
  // The list comes first, so that a project which is too large is refused before anything is copied.
  const { covered, folders, skipped } = await listProject(options);

  const storedHashes = new Set(copy ? namesIn(join(store, "blobs")) : []);
  const files: SavedFile[] = [];
  for (const [index, found] of covered.entries()) {
    if (index % 50 === 0) await yieldToEventLoop();
    signal?.throwIfAborted();
    const known = unchanged.saved(found);
    const isUsable = known && (!copy || storedHashes.has(known.hash));
    const file = isUsable ? withInode(known, found) : readCovered(found, session, copy ? store : undefined);
    if (file) files.push(file);
    else skipped.push(found.path);
  }

  let bytesLeft = UNCOVERED.maxHashedBytes;
  const uncovered = listUncovered(skipped, options).map((found): FileInfo => {
    const { path, stats } = found;
    if (!stats.isFile() || stats.size > bytesLeft || TOOL_FOLDER.test(path) || isPrivate(path)) return infoOf(found);
    bytesLeft -= stats.size;
    return { ...infoOf(found), hash: unchanged.uncovered(found)?.hash ?? hashIfVisible(found, session) };
  });
  return { at, files, folders, skipped, uncovered };
}

export async function saveCheckpoint(
  session: Session,
  snapshot: Snapshot,
  about: Pick<Checkpoint, "kind" | "label" | "undid">,
): Promise<Checkpoint> {
  const store = storeOf(session);
  return addCheckpoint(store, {
    ...about,
    label: labelOf(about.label, session),
    at: snapshot.at,
    session: session.id,
    user: session.userId,
    hasChangeLog: true,
    snapshot: putBlob(store, Buffer.from(JSON.stringify(snapshot))),
  });
}

export function labelOf(text: string, session: Session): string {
  return oneLine(session.mask(text), 60);
}

export function byPath<T extends { path: string }>(items: T[] = []): Map<string, T> {
  return new Map(items.map((item) => [item.path, item]));
}

/** The content of a file, or the target of a link. Undefined if it cannot be read. */
export function contentOf(path: string, session: Session): Buffer | undefined {
  const file = join(session.root, path);
  try {
    if (lstatSync(file).isSymbolicLink()) return readlinkSync(file, "buffer");
    return isProtectedFile(file) ? undefined : readFileSync(file);
  } catch {
    return undefined;
  }
}

/** Undefined if the path does not exist or cannot be reached. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
}

async function listProject({ session, limits, signal, only, previous }: ScanOptions) {
  const root = realPath(session.root);
  const instead = "Start in a project's folder instead.";
  if (isInside(realPath(homedir()), root)) throw new ConfigError(`${root} holds your whole home folder. ${instead}`);
  if (root === realPath(session.home)) throw new ConfigError(`${root} is the agent's own folder. ${instead}`);

  const agentFolders = [realPath(session.home), realPath(session.dir)];
  const checkedStamps = new Map(previous?.files.map(({ path, stamp }) => [path, stamp]));
  const [covered, folders, skipped]: [Found[], string[], string[]] = [[], [], []];
  let bytes = 0;
  // This runs for every file at every call, and cutting the text is many times quicker than `path.relative`.
  const nameOf = (file: string): string => file.slice(root.length + 1).replaceAll(sep, "/");

  function mayEnter(file: string): boolean {
    const path = nameOf(file);
    if (!isInScope(path, only) || TOOL_FOLDER.test(path) || agentFolders.includes(file)) return false;
    return checkedStamps.has(path) || (!isPrivate(path) && session.visible(join(session.root, path), "name"));
  }
  function isCovered(path: string, stats: Stats): boolean {
    if (checkedStamps.get(path) === stampOf(stats)) return true;
    const fits = stats.isSymbolicLink() || (stats.isFile() && stats.size <= limits.maxFileBytes);
    return fits && session.visible(join(session.root, path), "content");
  }
  function onSkip(file: string): void {
    if (isInScope(nameOf(file), only)) skipped.push(nameOf(file));
  }

  for await (const entry of walk(root, { signal, visible: mayEnter, onSkip, parentGitignores: false })) {
    const path = nameOf(entry.path);
    const stats = statsOf(entry.path);
    if (stats?.isDirectory()) {
      folders.push(path);
    } else if (stats && isCovered(path, stats)) {
      covered.push({ path, stats });
      bytes += stats.size;
    } else {
      skipped.push(path);
    }
    if (covered.length + folders.length > limits.maxFiles) throw tooLarge(root, `${limits.maxFiles} files`);
    if (bytes > limits.maxBytes) throw tooLarge(root, `${limits.maxBytes / 1e6} MB`);
  }
  return { covered, folders, skipped };
}

/** The files at or under the skipped paths, up to a limit. The user's own files come before installed packages. */
function listUncovered(skipped: string[], { session, only }: ScanOptions): Found[] {
  const root = realPath(session.root);
  const agentFolders = [realPath(session.home), realPath(session.dir)];
  const files: Found[] = [];
  let visited = 0;

  for (const top of skipped.toSorted((a, b) => Number(TOOL_FOLDER.test(a)) - Number(TOOL_FOLDER.test(b)))) {
    // A breadth-first search: the loop also visits the paths that it appends.
    const queue = [top];
    for (const path of queue) {
      const file = root + sep + path;
      const stats = statsOf(file);
      if (!stats || agentFolders.includes(file) || (!only && CACHE.test(path))) continue;
      if (stats.isDirectory()) {
        const room = Math.min(UNCOVERED.maxEntriesPerFolder - queue.length, UNCOVERED.maxEntries - visited);
        const inside = room > 0 ? namesIn(file).map((name) => `${path}/${name}`) : [];
        const wanted = inside.filter((each) => isInScope(each, only)).slice(0, room);
        visited += wanted.length;
        queue.push(...wanted);
      } else if (TOOL_FOLDER.test(path) || !isProtectedFile(file)) {
        files.push({ path, stats });
      }
    }
  }
  return files;
}

/** True for the wanted paths, for what is under them, and for the folders that lead to them. */
function isInScope(path: string, only: string[] | undefined): boolean {
  return !only || only.some((wanted) => `${wanted}/`.startsWith(`${path}/`) || path.startsWith(`${wanted}/`));
}

/** Undefined if the file cannot be read or holds a key. With a `store`, its content is copied there. */
function readCovered(found: Found, session: Session, store: string | undefined): SavedFile | undefined {
  const bytes = contentOf(found.path, session);
  if (!bytes || holdsKey(bytes, session)) return undefined;
  const mode = found.stats.isSymbolicLink() ? "link" : found.stats.mode & 0o777;
  return { ...infoOf(found), size: bytes.length, hash: store ? putBlob(store, bytes) : sha256(bytes), mode };
}

function hashIfVisible(found: Found, session: Session): string | undefined {
  const bytes = session.visible(join(session.root, found.path), "content") ? contentOf(found.path, session) : undefined;
  return bytes && sha256(bytes);
}

/** NUL bytes are removed first, so that a key in a UTF-16 file is found too. */
function holdsKey(bytes: Buffer, session: Session): boolean {
  const text = bytes.toString("latin1").replaceAll("\0", "");
  return session.mask(text) !== text || PRIVATE_KEY.test(text);
}

/** A file from a snapshot of format 1 has no inode yet. */
function withInode(file: SavedFile, found: Found): SavedFile {
  return file.inode ? file : { ...file, ...infoOf(found) };
}

function infoOf({ path, stats }: Found): FileInfo {
  return { path, size: stats.size, stamp: stampOf(stats), inode: `${stats.ino}:${stats.birthtimeMs}` };
}

/** Looks a file up in an earlier snapshot. It is found only if it has not changed since. */
function unchangedSince(snapshot: Snapshot | undefined) {
  function lookUpIn<T extends FileInfo>(files: T[] = []): (found: Found) => T | undefined {
    const byPath = new Map(files.map((file) => [file.path, file]));
    return ({ path, stats }) => {
      const file = byPath.get(path);
      const isStampReliable = snapshot && stats.ctimeMs < snapshot.at - CLOCK_STEP_MS;
      return isStampReliable && file?.stamp === stampOf(stats) ? file : undefined;
    };
  }
  return { saved: lookUpIn(snapshot?.files), uncovered: lookUpIn(snapshot?.uncovered) };
}

async function latestSnapshot(store: string): Promise<Snapshot | undefined> {
  const [latest] = await listCheckpoints(store);
  return latest && readSnapshot(store, latest).catch(() => undefined);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function tooLarge(root: string, limit: string): ConfigError {
  return new ConfigError(
    `${root} holds more than ${limit}. List the bulk in .gitignore, or start in a smaller folder.`,
  );
}
