/**
 * What a command finds in place of a hidden path.
 *
 * Usually it is an empty file or folder, because test runners and bundlers stop at a path that they cannot open.
 * But git would see an emptied file as a change and commit it, so the paths in `locked` cannot be opened at all.
 */
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";

export function mountPlaceholders(hidden: string[], locked: string[] = []): string[] {
  return hidden.flatMap((path) => {
    if (statSync(path).isDirectory()) {
      const permissions = locked.includes(path) ? "444" : "555";
      return ["--perms", permissions, "--tmpfs", path, "--remount-ro", path];
    }
    const placeholder = join(placeholderFolder(), locked.includes(path) ? "locked" : "empty");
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
