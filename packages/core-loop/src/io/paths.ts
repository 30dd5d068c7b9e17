/** Works out which file a path means. Guards and tools both use these functions, so they agree on the file. */
import { readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { orUndefined } from "./errors.ts";

/** Whether a tool may show the name, or the content, of an absolute path. */
export type Visible = (path: string, part: "name" | "content") => boolean;

/** What every file tool needs to know about the call. */
export interface FileOptions {
  cwd: string;
  signal: AbortSignal;
  seenFiles?: Map<string, string>;
  /** Later steps pass these three: to hide files, to send an image to the model, and to show the user a change. */
  visible?: Visible;
  attachImage?(image: { mediaType: string; data: string }): void;
  showDiff?(diff: string): void;
}

const MAX_LINKS = 40;

/** Makes a path absolute and expands `~`. Links are not followed. A tool must open exactly the path that this returns. */
export function resolvePath(cwd: string, path: string): string {
  const isInHome = path === "~" || path.startsWith("~/");
  return resolve(cwd, isInHome ? join(homedir(), path.slice(1)) : path);
}

/** Follows every link in an absolute path. For a file that does not exist yet, returns where it would be created. */
export function realPath(path: string): string {
  let links = 0;

  function follow(current: string): string {
    const real = orUndefined(() => realpathSync.native(current));
    if (real || dirname(current) === current) return real ?? current;
    const parent = follow(dirname(current));
    const here = join(parent, basename(current));
    // Writing to a dangling link creates its target.
    const target = orUndefined(() => readlinkSync(here));
    if (target === undefined) return here;
    if (++links > MAX_LINKS) throw new Error(`The links in ${path} go round in a circle. Use another path.`);
    // `join` would simplify "link/.." before the link is followed.
    return follow(isAbsolute(target) ? target : `${parent}${sep}${target}`);
  }
  return follow(path);
}

/** How a result names a file: in a form that the model can pass straight to `read`. */
export function displayPath(cwd: string, path: string): string {
  const prefix = join(cwd, sep);
  const short = path.startsWith(prefix) ? path.slice(prefix.length) : path;
  // Without "./", a folder named "~" would mean the home folder.
  return quoteIfNeeded(short.startsWith("~") ? `./${short}` : short);
}

/** A name with a line break in it would look like two entries of a list. */
export function quoteIfNeeded(name: string): string {
  return /\p{Cc}/u.test(name) ? JSON.stringify(name) : name;
}
