/**
 * What the shell finds in place of a hidden path.
 *
 * Usually it is empty, because test runners and bundlers stop at a file or folder that they cannot open.
 * But git would take an empty one for a change and commit it, so what git tracks cannot be opened.
 */
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import { trackedByGit } from "./git.ts";

export function hideArguments(paths: string[]): string[] {
  const isTracked = trackedByGit();
  return paths.flatMap((path) =>
    statSync(path).isDirectory()
      ? ["--perms", isTracked(path) ? "444" : "555", "--tmpfs", path, "--remount-ro", path]
      : ["--ro-bind", join(standInFolder(), isTracked(path) ? "locked" : "empty"), path],
  );
}

let folder: string | undefined;

/** There is one for the whole process, outside the project. */
export function standInFolder(): string {
  if (folder && existsSync(join(folder, "empty")) && existsSync(join(folder, "locked"))) return folder;
  const made = realPath(mkdtempSync(join(tmpdir(), "agent-ignore-")));
  process.once("exit", () => rmSync(made, { recursive: true, force: true }));
  writeFileSync(join(made, "empty"), "", { mode: 0o400 });
  writeFileSync(join(made, "locked"), "", { mode: 0 });
  folder = made;
  return made;
}
