/** A rule is a pattern, but a mount needs a path. This walks the disk, only where a rule could match. */
import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import type { RuleBook } from "./rule-book.ts";
import { indexRules } from "./rule-index.ts";
import type { Rule } from "./rules.ts";
import { type Verdict, verdict } from "./verdict.ts";

export interface Restricted extends Verdict {
  /** A real path that exists. */
  path: string;
}

const NOT_FILES = new Set(["/proc", "/sys", "/dev"]);

/** What has fewer rights than the folder that holds it, anywhere inside `top`. */
export function* restrictedPaths({ rules, index }: RuleBook, top: string, project: string): Generator<Restricted> {
  // The whole disk is too large to search before each command, so a pattern for all of it is tried in the project.
  const guide = indexRules(rules.map((rule) => (isEverywhere(rule) ? { ...rule, base: project } : rule)));
  const fixedDepth = indexRules(rules.filter((rule) => !rule.glob.includes("**")));
  const named = namesOnTheWay([project, ...rules.map((rule) => rule.base)]);

  function* visit(folder: string, inherited: string, behindLink: boolean): Generator<Restricted> {
    if (!inherited.includes("R") || !guide.reaches(folder)) return;
    // Else `chmod 000` in one command would hide a folder from this walk, and `chmod 755` in the next open it.
    if (isLockedByOwner(folder)) {
      yield { path: realPath(folder), rights: "", rules: [] };
      return;
    }

    for (const [name, entry] of entries(folder, named.get(folder))) {
      const path = join(folder, name);
      const isLink = !entry || entry.isSymbolicLink();
      const { rights } = verdict(index, path);
      if (rights !== inherited && existsSync(path)) {
        const real = realPath(path);
        yield { path: real, ...verdict(index, path, real) };
      }

      if (NOT_FILES.has(path)) continue;
      if (entry?.isDirectory()) yield* visit(path, rights, behindLink);
      // "**" could follow links for ever. It follows one, and only to a place that the walk would miss.
      else if (isLink && (!entry || fixedDepth.reaches(path) || (!behindLink && leadsAway(path, project)))) {
        yield* visit(path, rights, behindLink || Boolean(entry));
      }
    }
  }
  yield* visit(top, verdict(index, top).rights, false);
}

function isLockedByOwner(folder: string): boolean {
  try {
    const stats = statSync(folder);
    return stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o500) !== 0o500;
  } catch {
    return false;
  }
}

function isEverywhere({ base, glob }: Rule): boolean {
  return base === "/" && glob.startsWith("**");
}

function leadsAway(link: string, project: string): boolean {
  if (!existsSync(link)) return false;
  const target = join(realPath(link), "/");
  return !target.startsWith(`${project}/`) && !`${project}/`.startsWith(target);
}

/** A folder that cannot be listed can often still be passed through, by a name that a rule gives. */
function entries(folder: string, known: Set<string> = new Set()): [string, Dirent | undefined][] {
  try {
    return readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, entry]);
  } catch {
    return [...known].map((name) => [name, undefined]);
  }
}

function namesOnTheWay(paths: string[]): Map<string, Set<string>> {
  const names = new Map<string, Set<string>>();
  for (let path of paths) {
    for (; path !== "/"; path = dirname(path)) {
      names.set(dirname(path), (names.get(dirname(path)) ?? new Set<string>()).add(basename(path)));
    }
  }
  return names;
}
