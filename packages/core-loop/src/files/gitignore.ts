/** Which `.gitignore` files apply in a folder, and what they leave out. The `ignore` library knows the syntax. */
import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { readText } from "./read-text.ts";
import { withinTimeLimit } from "./time-limit.ts";

/** One file's verdict on an absolute path. A list of them has the innermost first, since that one wins. */
export type Gitignore = (path: string, isDirectory: boolean) => { ignored?: boolean; unignored?: boolean };

/** The files of the folders above `dir`, up to the top of its repository. */
export async function gitignoresAbove(dir: string): Promise<Gitignore[]> {
  const parent = dirname(dir);
  if (parent === dir || existsSync(join(dir, ".git"))) return [];
  return [...(await readGitignore(parent)), ...(await gitignoresAbove(parent))];
}

export async function readGitignore(dir: string): Promise<Gitignore[]> {
  // Git, too, goes on without a file that it cannot read.
  const text = await readText(join(dir, ".gitignore")).catch(() => "");
  if (!text) return [];
  const { default: ignore } = await import("ignore");
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  const start = join(dir, sep).length;
  return [(path, isDirectory) => (path === dir ? {} : rules.test(path.slice(start) + (isDirectory ? "/" : "")))];
}

export function withoutIgnored<Entry extends { path: string; isDirectory: boolean }>(
  entries: Entry[],
  dir: string,
  gitignores: Gitignore[],
): Entry[] {
  if (!gitignores.length) return entries;
  const kept = withinTimeLimit(() => {
    // A file that ignores `dir` itself was overruled, by an inner file or by someone who asked for `dir` by name.
    const inForce = gitignores.filter((verdictOn) => !verdictOn(dir, true).ignored);
    return entries.filter(({ path, isDirectory }) => {
      const verdicts = inForce.map((verdictOn) => verdictOn(path, isDirectory));
      return !verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored;
    });
  });
  if (!kept) throw new Error(`A .gitignore pattern takes too long to match in ${dir}. Give it fewer wildcards.`);
  return kept;
}
