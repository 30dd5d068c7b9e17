/**
 * Keeps ssh, and so git over SSH, working in the sandbox for users other than root.
 *
 * ssh refuses a configuration file that belongs neither to the user nor to root. In a user namespace, root's files
 * seem to belong to "nobody", so ssh stops with "Bad owner or permissions". We mount a copy that the user owns over
 * each such file.
 */
import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { realPath, resolvePath } from "@mini-hermes/five-module/layer";
import { globMatches } from "../matching/disk.ts";
import { placeholderFolder } from "./placeholders.ts";

const MAX_FILES = 100;
const MAX_BYTES = 1_000_000;

export function keepSshWorking(hidden: string[]): string[] {
  if (process.getuid?.() === 0) return [];
  const options: string[] = [];
  const seen = new Set<string>();

  function visit(file: string, configFolder: string): void {
    const path = realPath(file);
    // A hidden file must not be copied, because a command could read the copy.
    const isHidden = hidden.some((each) => `${path}/`.startsWith(join(each, "/")));
    if (isHidden || seen.has(path) || seen.size >= MAX_FILES) return;
    seen.add(path);

    const config = readConfig(path);
    if (!config) return;
    if (config.onlyRootCanWrite) options.push("--ro-bind", privateCopy(config.content), path);
    for (const included of includedFiles(config.content.toString(), configFolder)) visit(included, configFolder);
  }

  visit(join(homedir(), ".ssh/config"), join(homedir(), ".ssh"));
  visit("/etc/ssh/ssh_config", "/etc/ssh");
  return options;
}

/** A file that others can write is not copied, so that ssh refuses it just as it would outside the sandbox. */
function readConfig(path: string): { content: Buffer; onlyRootCanWrite: boolean } | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_BYTES || /^\/(dev|proc)\//.test(path)) return undefined;
    return { content: readFileSync(path), onlyRootCanWrite: stats.uid === 0 && (stats.mode & 0o022) === 0 };
  } catch {
    // The file is missing or unreadable, and ssh will find the same.
    return undefined;
  }
}

/** The files that the `Include` lines name. A relative path starts from `configFolder`. */
function includedFiles(config: string, configFolder: string): string[] {
  const lists = [...config.matchAll(/^[ \t]*Include[ \t=]+(.*)$/gim)].map((match) => match[1] ?? "");
  const patterns = lists.flatMap((list) => list.match(/"[^"]*"|\S+/g) ?? []);
  const paths = patterns.map((pattern) => resolvePath(configFolder, pattern.replaceAll('"', "")));
  return paths.flatMap((path) => (/[*?]/.test(path) ? globMatches(path) : [path]));
}

function privateCopy(content: Buffer): string {
  const copy = join(placeholderFolder(), `ssh-${createHash("sha256").update(content).digest("hex")}`);
  if (!existsSync(copy)) writeFileSync(copy, content, { mode: 0o400 });
  return copy;
}
