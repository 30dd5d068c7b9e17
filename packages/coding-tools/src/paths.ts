/** Where one path stands in relation to another. */
import { isAbsolute, relative, sep } from "node:path";

/** A folder counts as inside itself. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Relative to the folder when inside it, else absolute; with forward slashes on every system. */
export function nameFrom(folder: string, path: string): string {
  return (isInside(path, folder) ? relative(folder, path) || "." : path).replaceAll(sep, "/");
}

/** A file's name may hold a line break or an escape code, and must not forge a line of a list or a question. */
export function printable(name: string): string {
  return name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, (char) => `\\u{${char.charCodeAt(0).toString(16)}}`);
}
