/** Questions about the disk for which a missing or unreadable path is a normal answer, and not an error. */
import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { indexRules } from "./rule-index.ts";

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
