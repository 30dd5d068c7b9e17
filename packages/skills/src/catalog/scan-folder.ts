/**
 * Finds files in a folder, breadth first. People keep skills under category folders and behind symbolic links,
 * which may be broken or lead in a circle. Thousands of small calls are much faster when they are synchronous.
 */
import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";

export interface Problem {
  path: string;
  reason: string;
  /** False for a warning, which means that the file was still loaded. */
  skipped: boolean;
}

interface ScanOptions {
  isWanted(fileName: string): boolean;
  /** The real paths met so far. Scans that share this set find a file only once, however many links lead to it. */
  seen?: Set<string>;
  /** What cannot be read is added to this list. */
  problems?: Problem[];
  /** The scan may stop when it has found this many files. */
  enough?: number;
}

interface Location {
  path: string;
  realPath: string;
}

const MAX_FOLDERS = 10_000;
const SKIPPED_FOLDERS = new Set([".git", "node_modules", ".venv", "__pycache__", "__MACOSX"]);

/** Files nearer the top come first, and files in one folder are sorted by name. */
export function scanFolder(top: string, options: ScanOptions): string[] {
  const { isWanted, seen = new Set<string>(), problems = [], enough = Infinity } = options;
  const files: Location[] = [];
  const folders: Location[] = [];

  function reportingErrors(path: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      problems.push({ path, reason: whyUnreadable(error), skipped: true });
    }
  }
  function addOnce(list: Location[], path: string, realPath: string): void {
    if (!seen.has(realPath)) list.push({ path, realPath });
    seen.add(realPath);
  }
  function visit(parent: Location, entry: Dirent): void {
    const path = join(parent.path, entry.name);
    const isLink = entry.isSymbolicLink();
    const isFolder = (isLink ? statSync(path) : entry).isDirectory();
    if (isFolder ? SKIPPED_FOLDERS.has(entry.name) : !isWanted(entry.name)) return;

    const realPath = isLink ? realpathSync.native(path) : join(parent.realPath, entry.name);
    addOnce(isFolder ? folders : files, path, realPath);
  }

  reportingErrors(top, () => addOnce(folders, top, realpathSync.native(top)));
  for (const [count, folder] of folders.entries()) {
    if (files.length >= enough) break;
    if (count === MAX_FOLDERS) {
      const reason = `The search stopped after ${MAX_FOLDERS} folders. Mount the folders that hold the skills instead.`;
      problems.push({ path: top, reason, skipped: true });
      break;
    }
    reportingErrors(folder.path, () => {
      for (const entry of sortedEntries(folder.path)) {
        reportingErrors(join(folder.path, entry.name), () => visit(folder, entry));
      }
    });
  }
  return files.map(({ path }) => path);
}

export function isSkillFile(fileName: string): boolean {
  return fileName.toLowerCase() === "skill.md";
}

export function sortedEntries(folder: string): Dirent[] {
  return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
}

function whyUnreadable(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ELOOP") return "It leads nowhere. Fix the path or the link, or remove it.";
  return `It cannot be read (${code}). Check that it is a folder that you may open.`;
}
