/** How a search names a file: in a form that the model can hand straight back to `read`. */
import { join, sep } from "node:path";

export function shownPath(cwd: string, path: string): string {
  const prefix = join(cwd, sep);
  const short = path.startsWith(prefix) ? path.slice(prefix.length) : path;
  // Otherwise a folder named "~" would be taken for the home folder.
  return oneLine(short.startsWith("~") ? `./${short}` : short);
}

/** A name may hold a line break, which would pass for a second entry. */
export function oneLine(name: string): string {
  return /\p{Cc}/u.test(name) ? JSON.stringify(name) : name;
}
