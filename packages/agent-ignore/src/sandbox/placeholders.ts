/**
 * What a command finds in place of a hidden path.
 *
 * Usually it is an empty file or folder, because test runners and bundlers stop at a path that they cannot open.
 * But git would see an emptied file as a change and commit it, so a path that git tracks cannot be opened at all.
 */
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import { trackedByGit } from "./git.ts";

export function mountPlaceholders(hidden: string[]): string[] {
  const isTracked = trackedByGit();
  return hidden.flatMap((path) => {
    if (statSync(path).isDirectory()) {
      const permissions = isTracked(path) ? "444" : "555";
      return ["--perms", permissions, "--tmpfs", path, "--remount-ro", path];
    }
    const placeholder = join(placeholderFolder(), isTracked(path) ? "locked" : "empty");
    return ["--ro-bind", placeholder, path];
  });
}

let folder: string | undefined;

/** The whole process shares one temporary folder. It is made again if something has cleaned it away. */
export function placeholderFolder(): string {
  if (folder && existsSync(join(folder, "empty")) && existsSync(join(folder, "locked"))) return folder;
  const made = realPath(mkdtempSync(join(tmpdir(), "agent-ignore-")));
  process.once("exit", () => rmSync(made, { recursive: true, force: true }));
  writeFileSync(join(made, "empty"), "", { mode: 0o400 });
  writeFileSync(join(made, "locked"), "", { mode: 0 });
  folder = made;
  return made;
}
