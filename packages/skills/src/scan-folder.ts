/**
 * Finds the SKILL.md files in a folder as people really arrange them: under categories, and behind links that
 * may dangle or lead in a circle. The calls are synchronous because thousands of small ones cost far less that way.
 */
import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "./catalog.ts";

const MAX_FOLDERS = 10_000;
const NEVER_ENTERED = new Set([".git", "node_modules", ".venv", "__pycache__", "__MACOSX"]);

interface Place {
  path: string;
  real: string;
}

/** Shallow files come first, then by name. `seen` holds real paths, so what two links lead to is found once. */
export function scanFolder(top: string, seen: Set<string>, problems: Problem[], enough = Infinity): string[] {
  const files: Place[] = [];
  const folders: Place[] = [];
  const attempt = (path: string, action: () => void) => {
    try {
      action();
    } catch (error) {
      problems.push({ path, reason: whyUnreadable(error), skipped: true });
    }
  };
  const add = (list: Place[], path: string, real: string) => {
    if (!seen.has(real)) list.push({ path, real });
    seen.add(real);
  };
  const visit = (parent: Place, entry: Dirent) => {
    const path = join(parent.path, entry.name);
    const linked = entry.isSymbolicLink();
    const isFolder = (linked ? statSync(path) : entry).isDirectory();
    if (isFolder ? NEVER_ENTERED.has(entry.name) : entry.name.toLowerCase() !== "skill.md") return;

    add(isFolder ? folders : files, path, linked ? realpathSync.native(path) : join(parent.real, entry.name));
  };

  attempt(top, () => add(folders, top, realpathSync.native(top)));
  for (const [count, folder] of folders.entries()) {
    if (files.length >= enough) break;
    if (count === MAX_FOLDERS) {
      const reason = `The search stopped after ${MAX_FOLDERS} folders. Mount the folders that hold the skills instead.`;
      problems.push({ path: top, reason, skipped: true });
      break;
    }
    attempt(folder.path, () => {
      const entries = readdirSync(folder.path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
      for (const entry of entries) attempt(join(folder.path, entry.name), () => visit(folder, entry));
    });
  }
  return files.map(({ path }) => path);
}

export function holdsNoSkill(folder: string): boolean {
  return scanFolder(folder, new Set(), [], 1).length === 0;
}

function whyUnreadable(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ELOOP") return "It leads nowhere. Mend the path or the link, or remove it.";
  return `It cannot be read (${code}). Check that it is a folder that you may open.`;
}
