/** A rule is a pattern, but a mount needs a path. This walks the disk to find them, only where a rule could match. */
import { type Dirent, existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import { foldersDownTo, isFolder, listFolder } from "../matching/disk.ts";
import { indexRules } from "../matching/rule-index.ts";
import type { Rule } from "../rules.ts";
import { type Verdict, verdict } from "../verdict.ts";
import type { ActiveRules } from "./active-rules.ts";

export interface RestrictedPath extends Verdict {
  /** A real path that exists. */
  path: string;
  /** True for a hidden path that git tracks, while git can run. */
  isTracked?: boolean;
}

const KERNEL_FOLDERS = new Set(["/proc", "/sys", "/dev"]);

/** Yields each path inside `top` that has fewer rights than the folder that contains it. */
export function* restrictedPaths(active: ActiveRules, top: string, project: string): Generator<RestrictedPath> {
  const { allRules, index } = active;
  // We cannot search the whole disk before each command, so a pattern for the whole disk is tried in the project.
  const searched = indexRules(allRules.map((rule) => (coversWholeDisk(rule) ? { ...rule, base: project } : rule)));
  const fixedDepth = indexRules(allRules.filter((rule) => !rule.glob.includes("**")));
  const knownPaths = [project, ...allRules.map((rule) => rule.base)];

  function* visit(folder: string, folderRights: string, isBehindLink: boolean): Generator<RestrictedPath> {
    if (!folderRights.includes("R") || !searched.reaches(folder)) return;
    // We hide a folder that we cannot search. Otherwise one command could run `chmod 000` to keep it out of this
    // walk, and the next could run `chmod 755` and read it.
    if (isLockedByOwner(folder)) {
      yield { path: realPath(folder), rights: "", rules: [] };
      return;
    }

    for (const [name, entry] of entries(folder, knownPaths)) {
      const path = join(folder, name);
      const { rights } = verdict(index, path);
      if (rights !== folderRights && existsSync(path)) {
        const real = realPath(path);
        yield { path: real, ...verdict(index, path, real) };
      }

      if (KERNEL_FOLDERS.has(path)) continue;
      if (!entry || entry.isDirectory()) yield* visit(path, rights, isBehindLink);
      else if (entry.isSymbolicLink() && shouldFollow(path, isBehindLink)) yield* visit(path, rights, true);
    }
  }

  /** With "**" we could follow links for ever. So it follows only one, and only if that leads out of the project. */
  function shouldFollow(link: string, isBehindLink: boolean): boolean {
    return fixedDepth.reaches(link) || (!isBehindLink && leadsOutside(link, project));
  }

  yield* visit(top, verdict(index, top).rights, false);
}

/** Undefined if `path` is not a folder, or if everything in it has the folder's own rights. */
export function firstRestrictedPathIn(path: string, active: ActiveRules, root: string): RestrictedPath | undefined {
  if (!isFolder(realPath(path))) return undefined;
  const [first] = restrictedPaths(active, realPath(path), realPath(root));
  return first;
}

function isLockedByOwner(folder: string): boolean {
  const READ_AND_ENTER = 0o500;
  try {
    const stats = statSync(folder);
    return stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & READ_AND_ENTER) !== READ_AND_ENTER;
  } catch {
    return false;
  }
}

function coversWholeDisk({ base, glob }: Rule): boolean {
  return base === "/" && glob.startsWith("**");
}

/** A link to a folder above the project does not count, because following it would lead back into the project. */
function leadsOutside(link: string, project: string): boolean {
  if (!existsSync(link)) return false;
  const target = join(realPath(link), "/");
  return !target.startsWith(`${project}/`) && !`${project}/`.startsWith(target);
}

/** A folder that cannot be listed can often still be entered, so we then try the names that lead to known paths. */
function entries(folder: string, knownPaths: string[]): [string, Dirent | undefined][] {
  const listed = listFolder(folder);
  if (listed) return listed.map((entry) => [entry.name, entry]);
  const children = new Set(knownPaths.flatMap((path) => foldersDownTo(path, folder)[1] ?? []));
  return [...children].map((path) => [basename(path), undefined]);
}
