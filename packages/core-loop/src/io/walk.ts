/** Lists everything under a folder, except what `.gitignore` files leave out. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { fileError, orUndefined } from "./errors.ts";
import { readText } from "./files.ts";
import { withinTimeLimit, yieldToEventLoop } from "./limits.ts";
import type { Visible } from "./paths.ts";

export interface Entry {
  path: string;
  /** Also true for a link to a folder. */
  isDirectory: boolean;
}

export interface WalkOptions {
  /** An entry whose name is not visible is left out, with everything under it. */
  visible?: Visible;
  signal?: AbortSignal;
  /** 1 gives only the folder's own entries. */
  maxDepth?: number;
  /** Pass false to use only the `.gitignore` files in `dir` and below it. */
  parentGitignores?: boolean;
  /** Called for each entry that is left out, and for each folder that cannot be read. */
  onSkip?(path: string): void;
}

type FolderEntry = Entry & { name: string; isLink: boolean };

/** What one `.gitignore` file says about an absolute path. In a list of them, the innermost is first and wins. */
type Gitignore = (path: string, isDirectory: boolean) => { ignored?: boolean; unignored?: boolean };

const BATCH = 500;

/**
 * Yields absolute paths, depth first and sorted, without `.git`. A link to a folder is listed but not entered,
 * so a walk cannot loop. A folder below `dir` that cannot be read is treated as empty.
 */
export async function* walk(dir: string, options: WalkOptions = {}): AsyncIterable<Entry> {
  const { visible, signal, onSkip, parentGitignores = true, maxDepth = Number.POSITIVE_INFINITY } = options;

  async function* enter(folder: string, outer: Gitignore[], depth: number): AsyncIterable<Entry> {
    const entries = depth === 1 ? listFolder(folder) : orUndefined(() => listFolder(folder));
    if (!entries) return onSkip?.(folder);
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    const own = has(".gitignore") ? await readGitignore(folder) : [];
    // Outer rules do not apply inside another repository.
    const gitignores = has(".git") ? own : [...own, ...outer];

    for (let start = 0; start < entries.length; start += BATCH) {
      await yieldToEventLoop(signal);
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
export function listFolder(dir: string): FolderEntry[] {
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
  return orUndefined(() => statSync(path))?.isDirectory() ?? false;
}

/** The `.gitignore` files of the folders above `dir`, up to the top of its repository. */
async function gitignoresAbove(dir: string): Promise<Gitignore[]> {
  const parent = dirname(dir);
  if (parent === dir || existsSync(join(dir, ".git"))) return [];
  return [...(await readGitignore(parent)), ...(await gitignoresAbove(parent))];
}

async function readGitignore(dir: string): Promise<Gitignore[]> {
  // Like git, we go on without a file that we cannot read.
  const text = await readText(join(dir, ".gitignore")).catch(() => "");
  if (!text) return [];
  const { default: ignore } = await import("ignore");
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  const start = join(dir, sep).length;
  return [(path, isDirectory) => (path === dir ? {} : rules.test(path.slice(start) + (isDirectory ? "/" : "")))];
}

function withoutIgnored(entries: FolderEntry[], dir: string, gitignores: Gitignore[]): FolderEntry[] {
  if (!gitignores.length) return entries;
  const kept = withinTimeLimit(() => {
    // If a file ignores `dir` itself, then an inner file or the caller has overruled it, so it no longer applies.
    const inForce = gitignores.filter((verdictOn) => !verdictOn(dir, true).ignored);
    return entries.filter(({ path, isDirectory }) => {
      const verdicts = inForce.map((verdictOn) => verdictOn(path, isDirectory));
      return !verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored;
    });
  });
  if (!kept) throw new Error(`A .gitignore pattern takes too long to match in ${dir}. Give it fewer wildcards.`);
  return kept;
}
