/**
 * Decides which files the git tools may show: a file's content is shown only if its path exists now and is visible.
 *
 * Checking an old path against today's rules is not enough. After `mv config.txt secrets/`, git has the hidden content
 * under the name `config.txt`, which no rule mentions. We cannot know where a file has gone, so we only name it.
 */
import { dirname, join } from "node:path";
import { isProtectedFile, realPath, type ToolContext } from "@mini-hermes/five-module/layer";
import { statsOf, withParents } from "../paths.ts";
import { fieldsOf } from "./run-git.ts";

/** `path` is relative to the project. */
export function mayShow(path: string, context: ToolContext): boolean {
  const file = join(context.session.root, path);
  // To git, a file is gone if it has become a folder, or if its folder has become a link.
  const isDirect = realPath(dirname(file)) === dirname(join(realPath(context.session.root), path));
  const stats = statsOf(file);
  if (!isDirect || !stats || stats.isDirectory()) return false;
  return mayName(path, context) && context.visible(file, "content") && !isProtectedFile(file);
}

export function mayName(path: string, { session, visible }: ToolContext): boolean {
  return visible(join(session.root, path), "name");
}

/**
 * The pathspecs that leave out every file which is not allowed, and the paths of those files.
 * `list` runs the git command with `--raw -z` and the given pathspecs.
 */
export async function findExcluded(
  list: (pathspecs: string[]) => Promise<Buffer>,
  isAllowed: (path: string) => boolean,
  context: ToolContext,
): Promise<{ pathspecs: string[]; paths: string[] }> {
  const paths = new Set<string>();
  // Leaving files out can bring older commits into a log, so we ask again until git lists nothing that is not allowed.
  for (;;) {
    const outermost = new Set([...paths].map((path) => outermostExcluded(path, context)));
    const pathspecs = [...outermost].map((path) => `:(exclude,literal)${path}`);
    const found = [...pathsIn(await list(pathspecs))].filter((path) => !isAllowed(path));
    if (found.length === 0) return { pathspecs, paths: [...paths] };
    if (found.some((path) => paths.has(path))) {
      throw new Error(
        "A file whose name is not UTF-8 cannot be left out, so nothing is shown. Name the paths you need.",
      );
    }
    for (const path of found) paths.add(path);
  }
}

/** A folder that is hidden or gone is excluded as a whole, so that thousands of files in it need only one argument. */
function outermostExcluded(path: string, context: ToolContext): string {
  const isExcluded = (step: string): boolean => !mayName(step, context) || !statsOf(join(context.session.root, step));
  return withParents(path).findLast(isExcluded) ?? path;
}

/** Each change is ":<modes> <ids> <status>" and then its path. A rename or a copy has a score, and two paths. */
function pathsIn(output: Buffer): Set<string> {
  const fields = fieldsOf(output);
  const paths = new Set<string>();
  for (let at = 0; at < fields.length; at++) {
    const status = fields[at]?.match(/:\d{6} [\w .]+ ([A-Z]+\d*)$/)?.[1];
    if (!status) continue;
    const count = /^[RC]\d/.test(status) ? 2 : 1;
    for (const path of fields.slice(at + 1, at + 1 + count)) paths.add(path);
    at += count;
  }
  return paths;
}
