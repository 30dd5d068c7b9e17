/**
 * Asks git a question without letting it run any other program.
 *
 * A repository's own config can name programs that a plain `git status` or `git log` starts: a file-system monitor,
 * filters, hooks, gpg, or a fetch from a remote. A read-only tool has to switch all of them off.
 */
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Session } from "@mini-hermes/five-module/layer";

/** Runs git in the project's top folder, and returns its output. */
export type Git = (args: string[], indexFile?: string) => Promise<Buffer>;

interface GitOptions {
  session: Session;
  signal: AbortSignal;
  timeoutMs?: number;
}

const SETTINGS = {
  // These name programs.
  "core.fsmonitor": "",
  "core.hooksPath": devNull,
  "gpg.program": devNull,
  "gpg.openpgp.program": devNull,
  "gpg.ssh.program": devNull,
  "gpg.x509.program": devNull,
  // These make git check signatures, merge files again, or enter submodules, which all start programs.
  "log.showSignature": "false",
  "format.pretty": "medium",
  "log.diffMerges": "separate",
  "diff.submodule": "short",
  "status.submoduleSummary": "false",
  // These make git read files that the call did not name.
  "log.follow": "false",
  "mailmap.file": devNull,
  "mailmap.blob": "",
  "diff.orderFile": devNull,
  // These only keep the output plain.
  "color.ui": "false",
  "color.diff": "false",
  "core.quotePath": "false",
};

/** Git gets only these variables, so it sees no key, and no `GIT_…` variable changes what it does. */
const INHERITED = /^(PATH|HOME|XDG_CONFIG_HOME|TZ|TMPDIR|SUDO_UID|DEVELOPER_DIR|GIT_CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))$/;

/** Undefined when the project is not a repository. */
export async function openGit({ session, signal, timeoutMs = 30_000 }: GitOptions): Promise<Git | undefined> {
  const { root, hasProject, userId } = session;
  if (!hasProject || !existsSync(join(root, ".git"))) return undefined;
  const settings = new Map(Object.entries(SETTINGS));

  const git: Git = async (args, indexFile) => {
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      ...Object.fromEntries([...settings.values()].map((value, index) => [`SETTING_${index}`, value])),
      // The settings in the home folder are the machine owner's.
      ...(userId === undefined ? {} : { HOME: undefined, XDG_CONFIG_HOME: undefined, GIT_CONFIG_GLOBAL: undefined }),
      GIT_ALLOW_PROTOCOL: "",
      GIT_CEILING_DIRECTORIES: dirname(root),
      GIT_INDEX_FILE: indexFile,
      GIT_NO_LAZY_FETCH: "1",
      GIT_NO_REPLACE_OBJECTS: "1",
      GIT_OPTIONAL_LOCKS: "0",
    };
    // Unlike `-c`, this flag accepts a filter whose name holds "=". A git older than 2.31 refuses it, and runs nothing.
    const flags = [...settings.keys()].map((key, index) => `--config-env=${key}=SETTING_${index}`);
    const options = { cwd: root, env, signal, timeout: timeoutMs, maxBuffer: 200e6, encoding: "buffer" as const };
    try {
      return (await promisify(execFile)("git", [...flags, "--no-pager", `--work-tree=${root}`, ...args], options))
        .stdout;
    } catch (error) {
      const { code, killed, stderr } = error as { code?: unknown; killed?: boolean; stderr?: Buffer };
      if (code === "ENOENT") throw new Error("git is not installed, or is not on the PATH.");
      if (killed) throw new Error(`git ${args[0]} took longer than ${timeoutMs / 1000} s, and was stopped.`);
      throw new Error(`git ${args[0]} failed: ${stderr?.toString().trim().split("\n")[0] || code}`);
    }
  };

  // A filter can have any name, so the config is listed to find them.
  for (const key of fieldsOf(await git(["config", "--list", "--name-only", "-z"]))) {
    if (!key.startsWith("filter.")) continue;
    if (key.includes("\uFFFD")) throw new Error("A git filter with an unreadable name cannot be switched off.");
    settings.set(key, "");
  }
  return git;
}

/** Splits the output of a command that was given `-z`. */
export function fieldsOf(output: Buffer): string[] {
  return output.toString().split("\0").filter(Boolean);
}
