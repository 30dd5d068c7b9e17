/**
 * Asking git a question without letting it run anything.
 *
 * A repository's own config can name programs that a plain `git status` starts: a file-system monitor, clean
 * filters, hooks, a fetch from a promisor remote. A tool that calls itself read-only switches them all off.
 */
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { ToolContext } from "@mini-hermes/five-module/layer";

export type Git = (...args: string[]) => Promise<Buffer>;

/** Undefined when the project is not a repository. Paths are relative to the project. */
export async function openGit({ session: { root }, env, signal }: ToolContext): Promise<Git | undefined> {
  if (!existsSync(join(root, ".git"))) return undefined;
  const settings = new Map([
    ["core.fsmonitor", ""],
    ["core.hooksPath", devNull],
  ]);

  const git: Git = async (...args) => {
    const inherited = Object.entries(env()).filter(([name]) => !/^GIT_(?!CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/.test(name));
    const variables = {
      ...Object.fromEntries(inherited),
      ...Object.fromEntries([...settings.values()].map((value, index) => [`SETTING_${index}`, value])),
      GIT_ALLOW_PROTOCOL: "",
      GIT_CEILING_DIRECTORIES: dirname(root),
      GIT_NO_LAZY_FETCH: "1",
      GIT_LITERAL_PATHSPECS: "1",
      GIT_OPTIONAL_LOCKS: "0",
    };
    // Unlike `-c`, this flag takes a filter whose name holds "=". A git older than 2.31 refuses it, and runs nothing.
    const flags = [...settings.keys()].map((key, index) => `--config-env=${key}=SETTING_${index}`);
    const options = {
      cwd: root,
      env: variables,
      signal,
      timeout: 30_000,
      maxBuffer: 20e6,
      encoding: "buffer" as const,
    };
    try {
      return (await promisify(execFile)("git", [...flags, `--work-tree=${root}`, ...args], options)).stdout;
    } catch (error) {
      const { code, stderr, message } = error as { code?: unknown; stderr?: Buffer; message: string };
      if (code === "ENOENT") throw new Error("git is not installed, or is not on the PATH.");
      throw new Error(`git ${args[0]} failed: ${stderr?.toString().trim().split("\n")[0] || message}`);
    }
  };

  for (const key of (await git("config", "--list", "--name-only", "-z")).toString().split("\0")) {
    if (!key.startsWith("filter.")) continue;
    if (key.includes("\uFFFD")) throw new Error("A git filter with an unreadable name cannot be switched off.");
    settings.set(key, "");
  }
  return git;
}
