/**
 * Scans the project into a snapshot, and saves a snapshot as a checkpoint.
 *
 * Covered files are hashed and can be copied into the store. Uncovered files (ignored, private, hidden or large)
 * are only listed, so that undo can tell when a turn changed or moved one.
 */
import { readdirSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { ConfigError, isProtectedFile, oneLine, realPath, type Session, walk } from "@mini-hermes/five-module/layer";
import { isInside, isPrivate, namesIn, statsOf, withParents } from "../paths.ts";
import { hashFile, putBlob } from "./blobs.ts";
import type { Checkpoint, FileInfo, Limits, SavedFile, Snapshot } from "./store.ts";
import { CLOCK_STEP_MS, storeOf } from "./store.ts";

export interface ScanOptions {
  session: Session;
  limits: Limits;
  signal?: AbortSignal;
  /** Which files to copy into the store. "all" adds the `tracked` ones, which may be of any size. */
  copy: "none" | "covered" | "all";
  /** Paths that an earlier snapshot has a copy of. They stay covered even if they are now large or ignored. */
  tracked?: Iterable<string>;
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
const TOOL_FOLDER = /(^|\/)(node_modules|\.venv|__pycache__|\.pytest_cache|\.mypy_cache|\.git|\.hg|\.svn|\.jj)(\/|$)/;
/** Running tests or `git status` rewrites these, so a change in them does not count as a change. */
const CACHE =
  /(^|\/)(__pycache__|\.\w+_cache|\.cache|\.vite[^/]*|\.hg|\.svn|\.jj|\.git\/(?!(HEAD|refs|config|hooks)\b)[^/]+)$/;
const MAX_UNCOVERED = { entries: 20_000, entriesPerFolder: 5000 };

export async function takeSnapshot(options: ScanOptions): Promise<Snapshot> {
  const { session, signal, copy } = options;
  const at = Date.now();
  const store = storeOf(session);
  const knownHash = hashesIn(options.previous ?? (await store.latestSnapshot()));
  const storedHashes = new Set(copy === "none" ? [] : namesIn(join(store.folder, "blobs")));
  // The list comes first, so that a project which is too large is refused before anything is copied.
  const { covered, folders, skipped } = await listProject(options);

  const files: SavedFile[] = [];
  /** Returns false if the file cannot be read or holds a key. */
  async function add(found: Found, needsCopy: boolean): Promise<boolean> {
    if (files.length % 50 === 0) await yieldToEventLoop();
    signal?.throwIfAborted();
    const { path, stats } = found;
    let hash = knownHash(found);
    if (!hash || (needsCopy && !storedHashes.has(hash))) {
      const copyTo = needsCopy ? store.folder : undefined;
      hash = await hashFile(join(session.root, path), stats, { session, signal, copyTo });
    }
    const { owner, mode } = accessOf(stats);
    if (hash) files.push({ ...infoOf(found), hash, mode: stats.isSymbolicLink() ? "link" : mode, owner });
    return hash !== undefined;
  }

  const trackedPaths = trackedAmong(skipped, options);
  for (const found of covered) if (!(await add(found, copy !== "none"))) skipped.push(found.path);
  const stillCovered = new Set<string>();
  for (const path of trackedPaths) {
    const stats = statsOf(join(session.root, path));
    if (!stats || (await add({ path, stats }, copy === "all"))) stillCovered.add(path);
  }

  return {
    at,
    files,
    folders: folders.map(({ path }) => path),
    folderAccess: folders.map(({ path, stats }) => ({ path, ...accessOf(stats) })),
    skipped,
    stillCovered: [...stillCovered],
    uncovered: listUncovered(skipped, options).flatMap((found) => (stillCovered.has(found.path) ? [] : infoOf(found))),
  };
}

export async function saveCheckpoint(
  session: Session,
  snapshot: Snapshot,
  about: Pick<Checkpoint, "kind" | "label" | "undid" | "redid">,
): Promise<Checkpoint> {
  const store = storeOf(session);
  return store.add({
    ...about,
    label: labelOf(about.label, session),
    at: snapshot.at,
    session: session.id,
    user: session.userId,
    hasChangeLog: true,
    snapshot: putBlob(store.folder, Buffer.from(JSON.stringify(snapshot))),
  });
}

export function labelOf(text: string, session: Session): string {
  return oneLine(session.mask(text), 60);
}

export function byPath<T extends { path: string }>(items: T[] = []): Map<string, T> {
  return new Map(items.map((item) => [item.path, item]));
}

/** Whether a path is skipped in the snapshot, lies in a skipped folder, or is a folder that holds something skipped. */
export function uncoveredIn(snapshot: Pick<Snapshot, "skipped" | "stillCovered">): (path: string) => boolean {
  const [exactly, orAbove] = [new Set(snapshot.skipped), new Set(snapshot.skipped.flatMap(withParents))];
  const exceptions = new Set(snapshot.stillCovered);
  return (path) => !exceptions.has(path) && (orAbove.has(path) || withParents(path).some((step) => exactly.has(step)));
}

export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
}

async function listProject({ session, limits, signal, only, previous }: ScanOptions) {
  const root = realPath(session.root);
  if (!session.hasProject) throw new ConfigError("This agent has no project. Give it a cwd.");
  const instead = "Start in a project's folder instead.";
  if (isInside(realPath(homedir()), root)) throw new ConfigError(`${root} holds your whole home folder. ${instead}`);
  if (root === realPath(session.home)) throw new ConfigError(`${root} is the agent's own folder. ${instead}`);

  const agentFolders = [realPath(session.home), realPath(session.dir)];
  const checkedStamps = new Map(previous?.files.map(({ path, stamp }) => [path, stamp]));
  for (const path of previous?.stillCovered ?? []) checkedStamps.delete(path);
  const [covered, folders, skipped]: [Found[], Found[], string[]] = [[], [], []];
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
  const tooLarge = (limit: string): ConfigError =>
    new ConfigError(`${root} holds more than ${limit}. List the bulk in .gitignore, or start in a smaller folder.`);

  for await (const entry of walk(root, { signal, visible: mayEnter, onSkip, parentGitignores: false })) {
    const path = nameOf(entry.path);
    const stats = statsOf(entry.path);
    if (stats?.isDirectory()) {
      folders.push({ path, stats });
    } else if (stats && isCovered(path, stats)) {
      covered.push({ path, stats });
      bytes += stats.size;
    } else {
      skipped.push(path);
    }
    if (covered.length + folders.length > limits.maxFiles) throw tooLarge(`${limits.maxFiles} files`);
    if (bytes > limits.maxBytes) throw tooLarge(`${limits.maxBytes / 1e6} MB`);
  }
  return { covered, folders, skipped };
}

/** The tracked paths that the scan has skipped, and that may be read. Each is a file or a link now, or is gone. */
function trackedAmong(skipped: string[], { session, only, tracked = [] }: ScanOptions): string[] {
  const isSkipped = uncoveredIn({ skipped });
  return [...tracked].filter((path) => {
    if (!isInScope(path, only) || !isSkipped(path)) return false;
    const [stats, ...parents] = withParents(path).map((step) => statsOf(join(session.root, step)));
    if (stats && !stats.isFile() && !stats.isSymbolicLink()) return false;
    if (parents.some((parent) => parent && !parent.isDirectory())) return false;
    const file = join(session.root, path);
    return session.visible(file, "name") && session.visible(file, "content");
  });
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
      const isMisnamed = path.includes("\uFFFD");
      const stats = isMisnamed ? statsOfMisnamed(file) : statsOf(file);
      if (!stats || agentFolders.includes(file) || (!only && CACHE.test(path))) continue;
      if (stats.isDirectory() && !isMisnamed) {
        const room = Math.min(MAX_UNCOVERED.entriesPerFolder - queue.length, MAX_UNCOVERED.entries - visited);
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
export function isInScope(path: string, only: string[] | undefined): boolean {
  return !only || only.some((wanted) => `${wanted}/`.startsWith(`${path}/`) || path.startsWith(`${wanted}/`));
}

/** A name that is not UTF-8 reaches us with U+FFFD in it. Only its real bytes lead to the file. */
function statsOfMisnamed(file: string): Stats | undefined {
  try {
    const name = readdirSync(dirname(file), "buffer").find((bytes) => bytes.toString() === basename(file));
    return name && statsOf(Buffer.concat([Buffer.from(dirname(file) + sep), name]));
  } catch {
    return undefined;
  }
}

function infoOf({ path, stats }: Found): FileInfo {
  return { path, size: stats.size, stamp: stampOf(stats) };
}

function accessOf({ uid, gid, mode }: Stats): { owner: [user: number, group: number]; mode: number } {
  return { owner: [uid, gid], mode: mode & 0o7777 };
}

/** Looks a file's hash up in an earlier snapshot. It is found only if the file has not changed since. */
function hashesIn(snapshot: Snapshot | undefined): (found: Found) => string | undefined {
  const files = byPath(snapshot?.files);
  return ({ path, stats }) => {
    const file = files.get(path);
    // A file that changes twice within one step of the disk's clock keeps its stamp.
    const isStampReliable = snapshot && stats.ctimeMs < snapshot.at - CLOCK_STEP_MS;
    return isStampReliable && file?.stamp === stampOf(stats) ? file.hash : undefined;
  };
}
