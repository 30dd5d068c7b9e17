/** Finds bubblewrap, tries whether this machine lets it work, and builds its command line. */
import { spawnSync } from "node:child_process";
import { oneLine, realPath } from "@mini-hermes/five-module/layer";
import { trustedProgram } from "../matching/disk.ts";
import { foldersAbove, PRIVATE_DEV_AND_PROC, preventRenaming } from "./paths.ts";
import { mountPlaceholders, placeholderFolder } from "./placeholders.ts";

export interface Bubblewrap {
  /** The real path of `bwrap`. */
  program: string;
  /** The isolation flags that this version accepts. */
  flags: string[];
}

const FLAGS = [
  // With no capabilities, not even root can undo a mount.
  ...["--unshare-user", "--cap-drop", "ALL"],
  // The command cannot reach files through another process's /proc entry, and all that it starts ends with it.
  ...["--unshare-pid", "--die-with-parent"],
  // The command cannot type into the user's terminal.
  "--new-session",
];

const APPARMOR_ERROR = /setting up [ug]id map: Permission denied|RTM_NEWADDR/;
const APPARMOR_ADVICE =
  "On Ubuntu 24.04 and later, AppArmor stops bubblewrap from creating user namespaces. " +
  'To allow it, give bwrap an AppArmor profile with "userns,", as the AgentIgnore README shows';

export function bubblewrapCommand({ program, flags }: Bubblewrap, options: string[], argv: string[]): string[] {
  // Without --chdir, bubblewrap would run the command in the home folder when the working folder is hidden.
  const launcher = ["/bin/sh", "-c", 'exec "$0" --chdir "$PWD" "$@"', program];
  return [...launcher, ...flags, ...options, "--", ...argv];
}

/** Being installed is not enough, because many containers and some distributions forbid user namespaces. */
export function findBubblewrap(): Bubblewrap | { problem: string } {
  if (process.platform !== "linux") return { problem: "bubblewrap needs Linux" };
  const program = trustedProgram("bwrap");
  if (!program) return { problem: "bubblewrap is not installed" };

  let failure = "";
  // Older versions do not have --disable-userns.
  for (const flags of [[...FLAGS, "--disable-userns"], FLAGS]) {
    const args = [...flags, ...trialMounts(), "--", "/bin/sh", "-c", ":"];
    const trial = spawnSync(program, args, { cwd: "/", env: {}, encoding: "utf8", timeout: 20_000 });
    if (trial.status === 0) return { program: realPath(program), flags };
    failure = trial.error?.message ?? (trial.stderr.trim().split("\n")[0] || `exit code ${trial.status}`);
  }
  const problem = `bubblewrap does not work here: ${oneLine(failure, 200)}`;
  return { problem: APPARMOR_ERROR.test(failure) ? `${problem}. ${APPARMOR_ADVICE}` : problem };
}

/** The trial uses each kind of mount that a real command needs. */
function trialMounts(): string[] {
  const path = placeholderFolder();
  const parents = foldersAbove([{ path, rights: "", rules: [] }]);
  return ["--bind", "/", "/", ...preventRenaming(parents), ...PRIVATE_DEV_AND_PROC, ...mountPlaceholders([path])];
}
