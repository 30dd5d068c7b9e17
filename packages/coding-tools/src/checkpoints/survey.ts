/** What a checkpoint covers. Nothing is copied yet, so a huge folder is refused quickly. */
import { lstatSync, type Stats } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join, posix } from "node:path";
import { readText, realPath, type Session } from "@mini-hermes/five-module/layer";
import type { Ignore } from "ignore";
import { isInside } from "../paths.ts";
import { isPrivate } from "../sensitive.ts";
import type { Limits } from "./limits.ts";

export interface Survey {
  files: { path: string; stats: Stats }[];
  folders: string[];
  skipped: string[];
}

/** Each `.gitignore` on the way down, with the folder that it speaks for. */
type Rules = { folder: string; patterns: Ignore }[];

/** Large, and made again by one command, so left out even where no `.gitignore` says so. */
const REBUILT = new Set(["node_modules", ".venv", "__pycache__", ".pytest_cache", ".mypy_cache", ".hg", ".svn", ".jj"]);

export async function survey(session: Session, limits: Limits, signal: AbortSignal): Promise<Survey> {
  const root = realPath(session.root);
  const instead = "Start in a project's folder instead.";
  if (isInside(realPath(homedir()), root)) throw new Error(`${root} holds your whole home folder. ${instead}`);
  if (root === realPath(session.home)) throw new Error(`${root} is the agent's own folder. ${instead}`);
  const { default: ignore } = await import("ignore");
  const ownFolders = [realPath(session.home), realPath(session.dir)];
  const found: Survey = { files: [], folders: [], skipped: [] };
  let bytes = 0;

  function isCovered(path: string, stats: Stats, rules: Rules): boolean {
    if (isPrivate(path) || REBUILT.has(posix.basename(path)) || ownFolders.includes(join(root, path))) return false;
    if (isIgnored(stats.isDirectory() ? `${path}/` : path, rules)) return false;
    if (stats.isDirectory()) return session.visible(join(session.root, path), "name");
    const fits = stats.isSymbolicLink() || (stats.isFile() && stats.size <= limits.maxFileBytes);
    return fits && session.visible(join(session.root, path), "content");
  }

  async function enter(folder: string, above: Rules): Promise<void> {
    signal.throwIfAborted();
    const names = await readdir(join(root, folder)).catch((error) => {
      if (!folder) throw error;
      found.skipped.push(folder);
      return [] as string[];
    });
    const text = names.includes(".gitignore") && (await readText(join(root, folder, ".gitignore")).catch(() => ""));
    const patterns = text && ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
    const rules = patterns ? [...above, { folder, patterns }] : above;

    for (const name of names.sort()) {
      const path = posix.join(folder, name);
      const stats = statsOf(join(root, path));
      if (!stats || !isCovered(path, stats, rules)) {
        found.skipped.push(path);
      } else if (stats.isDirectory()) {
        found.folders.push(path);
        await enter(path, rules);
      } else {
        found.files.push({ path, stats });
        bytes += stats.size;
      }
      if (found.files.length + found.folders.length > limits.maxFiles) throw tooLarge(root, `${limits.maxFiles} files`);
      if (bytes > limits.maxBytes) throw tooLarge(root, `${limits.maxBytes / 1e6} MB`);
    }
  }

  await enter("", []);
  return found;
}

/** Undefined for what is gone or out of reach. */
export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return [ino, size, mtimeMs, ctimeMs].join(":");
}

/** As in git, the nearest `.gitignore` with an opinion decides. */
function isIgnored(path: string, rules: Rules): boolean {
  const verdicts = rules.map(({ folder, patterns }) => patterns.test(folder ? path.slice(folder.length + 1) : path));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

function tooLarge(root: string, limit: string): Error {
  return new Error(`${root} holds more than ${limit}. List the bulk in .gitignore, or start in a smaller folder.`);
}
