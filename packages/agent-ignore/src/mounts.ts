/**
 * A command's text does not tell us which files it will open: `grep -r password .` names no protected path.
 *
 * So we run the command in bubblewrap, a Linux sandbox that gives a process its own view of the disk. In that view,
 * an empty placeholder is mounted over each path without R, and each path without W is mounted read-only.
 * The kernel then enforces the rules, however the command spells a path. A mount cannot take away X.
 */
import type { RestrictedPath } from "./rule-files/restricted-paths.ts";
import { type Bubblewrap, bubblewrapCommand } from "./sandbox/bubblewrap.ts";
import { keepGitWorking } from "./sandbox/git.ts";
import { foldersAbove, outermostPaths, PRIVATE_DEV_AND_PROC, preventRenaming, refuseTooMany } from "./sandbox/paths.ts";
import { mountPlaceholders } from "./sandbox/placeholders.ts";
import { keepSshWorking } from "./sandbox/ssh.ts";

// #region mounts
/** Returns the command line that runs `argv` in the sandbox. `restricted` lists the paths that rules match on disk. */
export function sandboxCommand(argv: string[], bubblewrap: Bubblewrap, restricted: RestrictedPath[]): string[] {
  const hidden = outermostPaths(restricted.filter(({ rights }) => !rights.includes("R")));
  const readOnly = outermostPaths(restricted.filter(({ rights }) => rights.includes("R") && !rights.includes("W")));
  const tracked = restricted.filter(({ isTracked }) => isTracked).map(({ path }) => path);
  // If a command could rename `config`, the rule `config/key` would not match when the next command starts.
  const parents = foldersAbove(restricted);
  refuseTooMany(hidden.length + readOnly.length + parents.length, restricted);

  // The first mount shows the whole disk as it is, and each later mount covers a part of it.
  // Hidden paths come last, so that no other mount can uncover them. Only `--ro-bind` and the placeholders enforce
  // R and W, so you can skip the other lines on a first reading.
  const options = [
    ...["--bind", "/", "/"],
    ...preventRenaming(parents),
    ...readOnly.flatMap((path) => ["--ro-bind", path, path]),
    ...PRIVATE_DEV_AND_PROC,
    ...keepSshWorking(hidden),
    ...keepGitWorking(hidden),
    ...mountPlaceholders(hidden, tracked),
  ];
  return bubblewrapCommand(bubblewrap, options, argv);
}
// #endregion mounts
