/** Guards judge the path that this returns, so a tool must open exactly that path and no other spelling of it. */
import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Absolute and normalised, with `~` expanded. Links are not followed. */
export function resolvePath(cwd: string, path: string): string {
  const isInHome = path === "~" || path.startsWith("~/");
  return resolve(cwd, isInHome ? join(homedir(), path.slice(1)) : path);
}
