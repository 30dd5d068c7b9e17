/**
 * Finds files in a folder, breadth first. People keep skills under category folders and behind symbolic links,
 * which may be broken or lead in a circle. Thousands of small calls are much faster when they are synchronous.
 */
import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";

export interface Problem {
  path: string;
  reason: string;
  /** False for a warning, which means that the file was still loaded. */
  skipped: boolean;
}

const MAX_FOLDERS = 10_000;
const SKIPPED_FOLDERS = new Set([".git", "node_modules", ".venv", "__pycache__", "__MACOSX"]);

/**
 * Yields each wanted file once, however many links lead to it, together with the top folder that it was found under.
 * Files nearer the top come first, and then they are sorted by name. What cannot be read is added to `problems`.
 */
export function* scanFolders(tops: string[], isWanted: (fileName: string) => boolean, problems: Problem[] = []) {
  const seen = new Set<string>();
  function isNew(path: string): boolean {
    const realPath = realpathSync.native(path);
    return !seen.has(realPath) && Boolean(seen.add(realPath));
  }
  function attempt<T>(path: string, action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      problems.push({ path, reason: whyUnreadable(error), skipped: true });
      return undefined;
    }
  }

  for (const top of tops) {
    const folders = [top];
    for (const [count, folder] of folders.entries()) {
      if (count === MAX_FOLDERS) {
        const reason = `The search stopped after ${MAX_FOLDERS} folders. Mount the folders that hold the skills instead.`;
        problems.push({ path: top, reason, skipped: true });
        break;
      }
      const entries = attempt(folder, () => (isNew(folder) ? readdirSync(folder, { withFileTypes: true }) : [])) ?? [];
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const path = join(folder, entry.name);
        const target = entry.isSymbolicLink() ? attempt(path, () => statSync(path)) : entry;
        if (target?.isDirectory()) {
          if (!SKIPPED_FOLDERS.has(entry.name)) folders.push(path);
        } else if (target && isWanted(entry.name) && attempt(path, () => isNew(path))) yield { path, top };
      }
    }
  }
}

export const isSkillFile = (fileName: string): boolean => fileName.toLowerCase() === "skill.md";

function whyUnreadable(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ELOOP") return "It leads nowhere. Fix the path or the link, or remove it.";
  return `It cannot be read (${code}). Check that it is a folder that you may open.`;
}
