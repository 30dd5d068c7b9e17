/**
 * Git keeps a copy of every file that was committed, so `git log -p` would print a hidden one.
 * A mount cannot hide one file inside git's history. So we hide the whole history if it holds a hidden path.
 */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import { foldersDownTo, isFolder, trustedProgram } from "../matching/disk.ts";

export interface Repository {
  /** The folder that has the `.git`. */
  top: string;
  /** Where the history is. For a worktree or a submodule, `.git` is only a file that names this folder. */
  gitFolder: string;
  /** The hidden paths that git tracks now. */
  tracked: string[];
}

/** A search of the history is slow in a large repository, so each is made once. A new commit shows in `tracked`. */
const wasCommitted = new Map<string, boolean>();

/** The repositories that hold a copy of a hidden path. One for which git cannot answer counts too. */
export function repositoriesWithCopies(hidden: string[]): Repository[] {
  const folders = new Set(hidden.flatMap((path) => foldersDownTo(path, "/").slice(0, -1)));
  return [...folders].filter(isRepository).flatMap((top) => {
    const inside = hidden.filter((path) => path.startsWith(join(top, "/")));
    const names = inside.map((path) => relative(top, path));
    const files = git(top, "ls-files", "-z", "--", ...names)?.split("\0");
    const isListed = (name: string) => files?.some((file) => `${file}/`.startsWith(`${name}/`)) ?? true;
    const tracked = names.filter(isListed).map((name) => join(top, name));

    const key = [top, ...names].join("\0");
    if (tracked.length > 0) wasCommitted.delete(key);
    else if (!wasCommitted.has(key))
      wasCommitted.set(key, git(top, "rev-list", "--all", "--full-history", "-1", "--", ...names) !== "");
    if (tracked.length === 0 && !wasCommitted.get(key)) return [];

    const gitFolder = git(top, "rev-parse", "--path-format=absolute", "--git-common-dir")?.trimEnd();
    return { top, tracked, gitFolder: realPath(gitFolder ?? join(top, ".git")) };
  });
}

function isRepository(folder: string): boolean {
  const dotGit = join(folder, ".git");
  return existsSync(isFolder(dotGit) ? join(dotGit, "objects") : dotGit);
}

/** Undefined if git fails. It runs outside the sandbox, so it must start no program that `.git/config` names. */
function git(top: string, ...args: string[]): string | undefined {
  const program = trustedProgram("git");
  if (!program) return undefined;
  const options = ["--git-dir=.git", "--work-tree=.", "--literal-pathspecs", "-c", "core.fsmonitor="];
  const env = { GIT_ALLOW_PROTOCOL: "", GIT_NO_LAZY_FETCH: "1", GIT_OPTIONAL_LOCKS: "0" };
  const { status, stdout } = spawnSync(program, [...options, ...args], {
    cwd: top,
    env,
    timeout: 20_000,
    maxBuffer: 1e8,
  });
  return status === 0 ? stdout.toString() : undefined;
}
