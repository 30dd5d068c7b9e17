/**
 * Git keeps a copy of every file that was committed, so `git log -p` would print a hidden one.
 * A mount cannot hide one file inside git's history. So we hide the whole history if it holds a hidden path.
 */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { oneLine, perSession, realPath, type Session } from "@mini-hermes/five-module/layer";
import { foldersDownTo, isFolder, trustedProgram } from "../matching/disk.ts";
import type { RestrictedPath } from "../rule-files/restricted-paths.ts";
import type { Rule } from "../rules.ts";

/** For each repository whose history was hidden in this session, the sentence that says why git fails there. */
export const whyGitFails = perSession(() => new Map<string, string>());

/** A search of the history is slow in a large repository, so each is made once. */
const searches = perSession(() => new Map<string, boolean>());

const REMEDY = 'To let commands use git, and read that file in its history, set "agentIgnore": { "gitHistory": true }.';

/** Adds the folders that hold git's copies of hidden paths. If the user allows those, it only marks what git tracks. */
export function withGitFolders(matched: RestrictedPath[], rules: Rule[], isAllowed: boolean, session: Session) {
  // A file that has been deleted is still in the history, so a rule counts even if its path does not exist.
  const named = rules.filter(({ glob }) => !glob).map(({ base, rights }) => ({ path: realPath(base), rights }));
  const hidden = [...matched, ...named].filter(({ rights }) => !rights.includes("R")).map(({ path }) => path);
  const foldersAbove = new Set(hidden.flatMap((path) => foldersDownTo(path, "/").slice(0, -1)));
  const restricted = [...matched];

  for (const top of [...foldersAbove].filter(isRepository)) {
    const inside = new Set(hidden.filter((path) => path.startsWith(join(top, "/"))));
    const names = [...inside].map((path) => relative(top, path));
    const tracked = trackedNames(top, names);
    if (isAllowed) {
      for (const each of restricted) each.isTracked ||= tracked.includes(relative(top, each.path));
    } else if (wasCommitted(top, names, tracked.length > 0, session)) {
      // In a worktree or a submodule, `.git` is only a file that says where the history is.
      const gitFolder = git(top, "rev-parse", "--git-common-dir")?.trimEnd() ?? ".git";
      restricted.push({ path: realPath(resolve(top, gitFolder)), rights: "", rules: [] });
      const example = oneLine(tracked[0] ?? "a file");
      const reason = `In shell commands, git fails in ${oneLine(top)}: its history holds ${example}, which a rule hides.`;
      if (!whyGitFails(session).has(top)) session.notice(`AgentIgnore: ${reason} ${REMEDY}`);
      whyGitFails(session).set(top, reason);
    }
  }
  return restricted;
}

function isRepository(folder: string): boolean {
  const dotGit = join(folder, ".git");
  return existsSync(isFolder(dotGit) ? join(dotGit, "objects") : dotGit);
}

/** If git cannot answer, all the names count. */
function trackedNames(top: string, names: string[]): string[] {
  const files = git(top, "ls-files", "-z", "--", ...names)?.split("\0");
  return names.filter((name) => files?.some((file) => `${file}/`.startsWith(`${name}/`)) ?? true);
}

function wasCommitted(top: string, names: string[], isTracked: boolean, session: Session): boolean {
  const key = [top, ...names].join("\0");
  // A commit that was amended or reset is on no branch, but the reflog still leads to it.
  const search = () => git(top, "rev-list", "--all", "--reflog", "--full-history", "-1", "--", ...names) !== "";
  const found = isTracked || (searches(session).get(key) ?? search());
  searches(session).set(key, found);
  return found;
}

/** Undefined if git fails. It runs outside the sandbox, so it must start no program that `.git/config` names. */
function git(cwd: string, ...args: string[]): string | undefined {
  const program = trustedProgram("git");
  const flags = ["--git-dir=.git", "--work-tree=.", "--literal-pathspecs", "-c", "core.fsmonitor="];
  const env = { GIT_ALLOW_PROTOCOL: "", GIT_NO_LAZY_FETCH: "1", GIT_OPTIONAL_LOCKS: "0" };
  const result = program && spawnSync(program, [...flags, ...args], { cwd, env, timeout: 20_000, maxBuffer: 1e8 });
  return result && result.status === 0 ? result.stdout.toString() : undefined;
}
