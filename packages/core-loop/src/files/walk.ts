/** Everything under a folder that a person would call part of the project. `grep` and `find` share this one view. */
import { readdirSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import type { ToolContext } from "../tool.ts";
import { breathe } from "./breathe.ts";
import { fileError } from "./file-error.ts";
import { type Gitignore, gitignoresAbove, readGitignore, withoutIgnored } from "./gitignore.ts";

export interface Entry {
  path: string;
  /** Also true for a link to a folder. */
  isDirectory: boolean;
}

export interface WalkOptions extends Partial<Pick<ToolContext, "visible" | "signal">> {
  /** 1 gives only the folder's own entries. */
  maxDepth?: number;
  /** Pass false to use only the `.gitignore` files in `dir` and below it. */
  parentGitignores?: boolean;
  /** Called for each entry that is left out, and for each folder that cannot be read. */
  onSkip?(path: string): void;
}

const BATCH = 500;

/**
 * Absolute paths, depth first and sorted, without `.git` and what `.gitignore` files list.
 * A link to a folder is listed but not entered, so no walk can loop. Folders below `dir` that cannot be read are passed.
 */
export async function* walk(dir: string, options: WalkOptions = {}): AsyncIterable<Entry> {
  const { visible, signal, onSkip, parentGitignores = true, maxDepth = Number.POSITIVE_INFINITY } = options;

  async function* enter(folder: string, outer: Gitignore[], depth: number): AsyncIterable<Entry> {
    let entries: ReturnType<typeof listFolder> = [];
    try {
      entries = listFolder(folder);
    } catch (error) {
      if (depth === 1) throw error;
      onSkip?.(folder);
    }
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    const gitignores = [...(has(".gitignore") ? await readGitignore(folder) : []), ...(has(".git") ? [] : outer)];

    for (let start = 0; start < entries.length; start += BATCH) {
      await breathe(signal);
      const batch = entries.slice(start, start + BATCH);
      const kept = new Set(withoutIgnored(batch, folder, gitignores));
      for (const entry of batch) {
        const { name, path, isDirectory, isLink } = entry;
        if (!kept.has(entry) || name === ".git" || (visible && !visible(path, "name"))) {
          onSkip?.(path);
          continue;
        }
        yield { path, isDirectory };
        if (isDirectory && !isLink && depth < maxDepth) yield* enter(path, gitignores, depth + 1);
      }
    }
  }

  const top = resolve(dir);
  if (maxDepth >= 1) yield* enter(top, parentGitignores ? await gitignoresAbove(top) : [], 1);
}

/** One folder's entries, sorted the same way in every locale. */
export function listFolder(dir: string): (Entry & { name: string; isLink: boolean })[] {
  try {
    const prefix = join(dir, sep);
    return readdirSync(dir, { withFileTypes: true })
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map((entry) => {
        const path = prefix + entry.name;
        const isLink = entry.isSymbolicLink();
        return { name: entry.name, path, isLink, isDirectory: isLink ? isFolder(path) : entry.isDirectory() };
      });
  } catch (error) {
    throw fileError(dir, error);
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
