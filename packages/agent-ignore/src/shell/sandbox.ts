/** Runs a command inside bubblewrap, after finding out whether this machine allows that. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import { type Restricted, restrictedPaths } from "../restricted-paths.ts";
import type { RuleBook } from "../rule-book.ts";
import { verdict } from "../verdict.ts";
import { mountArguments } from "./mounts.ts";
import { standInFolder } from "./stand-in.ts";

/** bubblewrap and the flags that it takes here, or why it cannot be used. */
export type Sandbox = { works: true; program: string; flags: string[] } | { works: false; why: string };

const FLAGS = [
  // With no capabilities, not even root can undo a mount.
  ...["--unshare-user", "--cap-drop", "ALL"],
  // No way out through another process's /proc entry, and all that a command starts ends with it.
  ...["--unshare-pid", "--die-with-parent"],
  // No typing into the user's terminal.
  "--new-session",
];

/** Root owns these, and could change what the next sandbox is built with. */
const SYSTEM = ["/etc", "/sys", "/boot", "/bin", "/sbin", "/lib", "/lib64", "/usr/bin", "/usr/sbin", "/usr/lib"];

export function confine(argv: string[], sandbox: Sandbox & { works: true }, book: RuleBook, root: string): string[] {
  const project = realPath(root);
  const system = (process.getuid?.() === 0 ? SYSTEM : []).filter((path) => !`${project}/`.startsWith(`${path}/`));
  const own = [...system, sandbox.program, standInFolder()].filter((path) => existsSync(path));
  const restricted: Restricted[] = [
    ...[{ path: "/", ...verdict(book.index, "/") }].filter(({ rights }) => rights !== "RWX"),
    // The sandbox has a /dev and a /proc of its own.
    ...[...restrictedPaths(book, "/", project)].filter(({ path }) => !/^\/(dev|proc)\//.test(path)),
    ...own.map((path) => ({ path: realPath(path), rights: "RX", rules: [] })),
  ];
  // Unless it is told the folder, bubblewrap runs the command in the home when the working folder is hidden.
  const launcher = ["/bin/sh", "-c", 'exec "$0" --chdir "$PWD" "$@"', sandbox.program];
  return [...launcher, ...sandbox.flags, ...mountArguments(restricted), "--", ...argv];
}

/** Being installed is not enough: many containers, and some distributions, forbid user namespaces. */
export function probeSandbox(): Sandbox {
  if (process.platform !== "linux") return { works: false, why: "bubblewrap needs Linux" };
  // A package in the project must not get to supply the sandbox.
  const folders = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((each) => isAbsolute(each) && !each.includes("node_modules"));
  const program = folders.map((folder) => join(folder, "bwrap")).find((path) => existsSync(path));
  if (!program) return { works: false, why: "bubblewrap is not installed" };

  const trial = [...mountArguments([{ path: standInFolder(), rights: "", rules: [] }]), "--", "/bin/sh", "-c", ":"];
  let problem = "";
  // Older versions lack --disable-userns.
  for (const flags of [[...FLAGS, "--disable-userns"], FLAGS]) {
    const { status, stderr, error } = spawnSync(program, [...flags, ...trial], {
      cwd: "/",
      env: {},
      encoding: "utf8",
      timeout: 20_000,
    });
    if (status === 0) return { works: true, program: realPath(program), flags };
    problem = error?.message ?? (stderr.trim().split("\n")[0] || `exit code ${status}`);
  }
  return { works: false, why: `bubblewrap does not work here: ${problem}` };
}
