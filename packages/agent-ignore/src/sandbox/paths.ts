/** Chooses the paths that get a mount in the sandbox. */
import { existsSync } from "node:fs";
import { realPath } from "@mini-hermes/five-module/layer";
import { foldersDownTo, isFolder } from "../matching/disk.ts";
import type { ActiveRules } from "../rule-files/active-rules.ts";
import { type RestrictedPath, restrictedPaths } from "../rule-files/restricted-paths.ts";
import { describeRule } from "../rules.ts";
import { verdict } from "../verdict.ts";
import { placeholderFolder } from "./placeholders.ts";

/** bubblewrap accepts 9,000 arguments at most, and it needs seconds to start with this many mounts. */
const MAX_MOUNTS = 1_400;

/** A command that runs as root could change these, and so change how the next sandbox is built. */
const SYSTEM = ["/etc", "/sys", "/boot", "/bin", "/sbin", "/lib", "/lib64", "/usr/bin", "/usr/sbin", "/usr/lib"];

export const PRIVATE_DEV_AND_PROC = ["--dev", "/dev", "--proc", "/proc", "--ro-bind", "/proc/sys", "/proc/sys"];

/** The files that the sandbox itself depends on are made read-only. */
export function sandboxFiles(root: string, bwrapProgram: string): RestrictedPath[] {
  const project = realPath(root);
  const system = process.getuid?.() === 0 ? SYSTEM.filter((path) => !`${project}/`.startsWith(`${path}/`)) : [];
  const paths = [...system, bwrapProgram, placeholderFolder()].filter((path) => existsSync(path));
  return paths.map((path) => ({ path: realPath(path), rights: "RX", rules: [] }));
}

export function pathsMatchedByRules(active: ActiveRules, root: string): RestrictedPath[] {
  const wholeDisk = { path: "/", ...verdict(active.index, "/") };
  // The sandbox has its own /dev and /proc.
  const below = [...restrictedPaths(active, "/", realPath(root))].filter(({ path }) => !/^\/(dev|proc)\//.test(path));
  return wholeDisk.rights === "RWX" ? below : [wholeDisk, ...below];
}

/** Leaves out each path that is inside another one, because the outer mount covers it. */
export function outermostPaths(restricted: RestrictedPath[]): string[] {
  const paths = new Set(restricted.map(({ path }) => path));
  return [...paths].filter((path) => !foldersDownTo(path, "/").some((each) => each !== path && paths.has(each)));
}

/** The folders whose renaming would free a path from its rule, deepest first. Mounted ones cannot be renamed anyway. */
export function foldersAbove(restricted: RestrictedPath[]): string[] {
  const candidates = new Set(restricted.flatMap(({ path }) => foldersDownTo(path, "/")));
  const mounted = new Set(restricted.filter(({ rights }) => !rights.startsWith("RW")).map(({ path }) => path));
  const folders = [...candidates].filter((path) => path !== "/" && !mounted.has(path) && isFolder(path));
  return folders.sort((a, b) => b.length - a.length);
}

/**
 * Linux refuses to rename a folder that has a mount on it, even if the mount was made in a second view of the disk.
 * We make that view at /dev, which the sandbox's own /dev covers afterwards. A mount in the main view would also
 * stop the renaming, but it would break hard links and renames between that folder and others.
 */
export function preventRenaming(folders: string[]): string[] {
  return ["--bind", "/", "/dev", ...folders.flatMap((folder) => ["--tmpfs", `/dev${folder}`])];
}

export function refuseTooMany(mountCount: number, restricted: RestrictedPath[]): void {
  if (mountCount <= MAX_MOUNTS) return;
  // The path in the middle of the list probably belongs to the rule that matches the most.
  const rule = restricted[Math.floor(restricted.length / 2)]?.rules.at(-1);
  const example = rule ? `, for example ${describeRule(rule)}` : "";
  throw new Error(
    `AgentIgnore cannot confine the shell: the rules need more than ${MAX_MOUNTS} mounts${example}. ` +
      "Ask the user to protect whole folders instead of many files.",
  );
}
