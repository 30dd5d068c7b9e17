/** `git status`, without the files that another layer hides. */
import { join, relative, resolve } from "node:path";
import { escapeControls, type Session } from "@mini-hermes/five-module/layer";
import { fieldsOf, type Git } from "./run-git.ts";

export interface Status {
  /** Such as "main...origin/main [ahead 1]". */
  branch: string;
  /** `code` is git's two letters, such as " M" or "??". `path` is relative to the project, and ends in "/" for an untracked folder. */
  files: { code: string; path: string }[];
  /** The files as `git status --short` prints them, relative to the working folder. */
  lines: string[];
}

/** `more` is added to git's arguments, for example to limit the paths. */
export async function readStatus(
  git: Git,
  { root, cwd }: Session,
  visible: Session["visible"],
  more: string[] = [],
): Promise<Status> {
  const format = ["--porcelain", "-z", "--branch", "--no-renames"];
  const scope = ["--untracked-files=normal", "--ignore-submodules=all", ...more];
  const [heading = "", ...entries] = fieldsOf(await git(["status", ...format, ...scope]));
  const files = entries
    .map((entry) => ({ code: entry.slice(0, 2), path: entry.slice(3) }))
    .filter(({ path }) => visible(resolve(root, path), "name"));
  const nameOf = (path: string): string =>
    escapeControls((relative(cwd, join(root, path)) || ".") + (path.endsWith("/") ? "/" : ""));
  const lines = files.map(({ code, path }) => `${code} ${nameOf(path)}`);
  return { branch: heading.replace(/^## /, ""), files, lines };
}
