/**
 * The R and W rules as mounts. Inside them the kernel refuses, however a command spells the path.
 *
 * A mount can hide a path or make it read-only. It cannot take X away, and it cannot leave W without
 * R, so what may not be read is hidden altogether.
 */
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Restricted } from "../restricted-paths.ts";
import { cite } from "../verdict.ts";
import { gitArguments } from "./git.ts";
import { hideArguments } from "./stand-in.ts";

/** bubblewrap takes 9,000 arguments, and needs seconds for this many mounts. */
const MOST_MOUNTS = 1_400;

export function mountArguments(restricted: Restricted[]): string[] {
  const hidden = outermost(restricted.filter(({ rights }) => !rights.includes("R")));
  const readOnly = outermost(restricted.filter(({ rights }) => rights.includes("R") && !rights.includes("W")));
  const pinned = pins(restricted);
  if (hidden.length + readOnly.length + pinned.length > MOST_MOUNTS) throw tooMany(restricted);

  return [
    ...["--bind", "/", "/"],
    // Linux renames no folder that has a mount on it, even one made through a second view of the disk.
    // /dev then covers that view, so the pins cost nothing: links and renames across them still work.
    ...["--bind", "/", "/dev", ...pinned.flatMap((folder) => ["--tmpfs", `/dev${folder}`])],
    // Order matters: a later mount of a parent would uncover a hidden child.
    ...readOnly.flatMap((path) => ["--ro-bind", path, path]),
    ...["--dev", "/dev", "--proc", "/proc", "--ro-bind", "/proc/sys", "/proc/sys"],
    ...hideArguments(hidden),
    ...gitArguments(hidden),
  ];
}

/** The folders whose renaming would free a path, deepest first. */
function pins(restricted: Restricted[]): string[] {
  const folders = restricted.flatMap(({ path }) => [path, ...ancestors(path)].filter((each) => each !== "/"));
  const mounted = new Set(restricted.filter(({ rights }) => !rights.startsWith("RW")).map(({ path }) => path));
  return [...new Set(folders)]
    .filter((path) => !mounted.has(path) && isFolder(path))
    .sort((a, b) => b.length - a.length);
}

function outermost(restricted: Restricted[]): string[] {
  const paths = new Set(restricted.map(({ path }) => path));
  return [...paths].filter((path) => !ancestors(path).some((folder) => paths.has(folder)));
}

function ancestors(path: string): string[] {
  return path === "/" ? [] : [dirname(path), ...ancestors(dirname(path))];
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function tooMany(restricted: Restricted[]): Error {
  const rule = restricted[restricted.length >> 1]?.rules.at(-1);
  return new Error(
    `AgentIgnore cannot confine the shell: the rules need more than ${MOST_MOUNTS} mounts${rule ? `, for example ${cite(rule)}` : ""}. ` +
      "Ask the user to protect whole folders instead of many files.",
  );
}
