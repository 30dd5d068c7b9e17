/** Questions about the disk for which a missing or unreadable path is a normal answer, and not an error. */
import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { indexRules } from "./rule-index.ts";

export const SKIPPED_FOLDERS = new Set([".git", "node_modules", ".venv", "__pycache__"]);
/** The search runs before each command, so it gives up early in a very large project. */
const MAX_FOLDERS = 5_000;

/** Breadth first, without following links. Unlike a search by the model, it includes what .gitignore lists. */
export function projectPaths(root: string): string[] {
  const paths: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of listFolder(folder) ?? []) {
      const path = join(folder, entry.name);
      paths.push(path);
      if (entry.isDirectory() && !SKIPPED_FOLDERS.has(entry.name) && folders.length < MAX_FOLDERS) folders.push(path);
    }
  }
  return paths;
}

/** For "/a/b/c" and the top "/a", this gives "/a", "/a/b" and "/a/b/c". A path outside `top` gives an empty list. */
export function foldersDownTo(path: string, top: string): string[] {
  if (path === top) return [top];
  return path.startsWith(join(top, "/")) ? [...foldersDownTo(dirname(path), top), path] : [];
}

/** Every file of this name in the folders of the PATH. A shell would run the first. */
export function programsOnPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, name)).filter((path) => existsSync(path));
}

/** Finds a program that we run outside the sandbox. A package in the project must not be able to supply it. */
export function trustedProgram(name: string): string | undefined {
  return programsOnPath(name).find((path) => isAbsolute(path) && !path.includes("node_modules"));
}

/** The paths that a shell would put in place of a path with `*` or `?`. Any other path gives an empty list. */
export function globMatches(path: string): string[] {
  if (!/[*?]/.test(path)) return [];
  const glob = basename(path);
  const pattern = indexRules([{ base: "/", glob, rights: "", text: glob, file: "", line: 0 }]);
  // In a shell, a wildcard does not match a leading dot.
  const matches = ({ name }: Dirent) =>
    (glob.startsWith(".") || !name.startsWith(".")) && pattern.match(name).length > 0;

  const folders = [dirname(path), ...globMatches(dirname(path))];
  return folders.flatMap((folder) => (listFolder(folder) ?? []).filter(matches).map(({ name }) => join(folder, name)));
}

/** Undefined if the folder cannot be listed. */
export function listFolder(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
