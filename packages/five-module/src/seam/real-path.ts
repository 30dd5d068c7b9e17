/** A guard must judge the file that a call will really touch, whatever links lead there. */
import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import type { Effect } from "@mini-hermes/core-loop";
import { resolvePath } from "@mini-hermes/core-loop/parts";
import type { ResolvedEffect } from "./layer.ts";

const MAX_LINKS = 40;

export function resolveEffect({ path, access }: Effect, cwd: string): ResolvedEffect {
  const absolute = resolvePath(cwd, path);
  return { path: absolute, realPath: realPath(absolute), access };
}

/** Follows every link in an absolute path. For a file that does not exist yet, this is where it would be made. */
export function realPath(path: string): string {
  let links = 0;

  function follow(current: string): string {
    try {
      return realpathSync.native(current);
    } catch {
      if (dirname(current) === current) return current;
    }
    const parent = follow(dirname(current));
    const here = join(parent, basename(current));
    // Writing to a dangling link creates its target.
    const target = linkTarget(here);
    if (target === undefined) return here;
    if (++links > MAX_LINKS) throw new Error(`The links in ${path} go round in a circle. Use another path.`);
    // Not `join`, which would fold "link/.." before the link is followed.
    return follow(isAbsolute(target) ? target : `${parent}${sep}${target}`);
  }
  return follow(path);
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
