// #from real-paths
/** One file can have many names, so a guard has to judge the place that a name leads to. */
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";

/** Where an absolute path leads once every symbolic link is followed. The file does not have to exist. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    // Any other error, such as links that form a circle, stops the call.
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }

  // A new file is created wherever its folder really is.
  const folder = realPath(dirname(path));
  const file = join(folder, basename(path));
  // Writing to a link whose target is missing creates that target.
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink) return file;
  const target = readlinkSync(file);
  return realPath(target.startsWith(sep) ? target : folder + sep + target);
}
