/**
 * Notices when a command uses up something that no snapshot can see: a git stash, or a path outside the project.
 *
 * After `git stash pop`, or `unzip ../a.zip && rm ../a.zip`, the files that the command wrote are the only copy.
 */
import { existsSync } from "node:fs";
import { type Call, realPath } from "@mini-hermes/five-module/layer";
import { fieldsOf, openGit } from "../git/run-git.ts";
import { isInside } from "../paths.ts";
import { readCommandLine, resolveTargets } from "../permissions/command-line.ts";

/** Call this before the command runs. The returned function tells whether any of these sources has gone since. */
export async function watchOutsideSources(call: Call): Promise<() => Promise<boolean>> {
  if (call.command === undefined) return async () => false;
  const { commands } = await readCommandLine(call.command, call.session.cwd);
  const root = realPath(call.session.root);
  const named = commands.flatMap(({ args, folders }) => {
    return resolveTargets(
      args.map(({ value }) => value),
      folders,
    );
  });
  const paths = named.flatMap((path) => (path && !isInside(path, root) && existsSync(path) ? path : []));
  const usesStash = commands.some(({ name, args }) => name === "git" && args.some(({ value }) => value === "stash"));
  const stashes = usesStash ? await listStashes(call) : [];

  return async () => {
    if (paths.some((path) => !existsSync(path))) return true;
    const remaining = stashes.length > 0 ? await listStashes(call) : [];
    return stashes.some((id) => !remaining.includes(id));
  };
}

/** The list is empty if git cannot tell. It is also read after an interrupt, so the call's own signal is not used. */
async function listStashes({ session }: Call): Promise<string[]> {
  try {
    const git = await openGit({ session, signal: new AbortController().signal });
    return git ? fieldsOf(await git(["log", "--walk-reflogs", "-z", "--format=%H", "refs/stash", "--"])) : [];
  } catch {
    return [];
  }
}
