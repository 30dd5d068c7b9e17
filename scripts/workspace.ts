/** The packages that users can install, as their manifests describe them. */
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const SCOPE = "@mini-hermes/";
/** The seven packages of the path, in order. */
export const STEPS = [
  "core-loop",
  "five-module",
  "skills",
  "plan-mode",
  "agent-ignore",
  "memory-rules",
  "mem0-style-memory",
];

export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  bin?: Record<string, string>;
  exports: Record<string, Record<string, string>>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export const folderOf = (name: string): string => join(ROOT, "packages", name);
export const manifestAt = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** By folder name. */
export const PACKAGES = new Map(
  readdirSync(join(ROOT, "packages"))
    .filter((name) => existsSync(join(folderOf(name), "package.json")))
    .map((name) => [name, manifestAt(folderOf(name))] as const)
    .filter(([, manifest]) => !manifest.private),
);

/** These packages and all of ours that they depend on. */
export function withDependencies(names: string[]): string[] {
  const all = new Set(names);
  for (const name of all) {
    for (const dependency of Object.keys(PACKAGES.get(name)?.dependencies ?? {})) {
      if (dependency.startsWith(SCOPE)) all.add(dependency.slice(SCOPE.length));
    }
  }
  return [...all];
}

/** Prints the command's output only if it fails, and then ends this process too. */
export async function run(command: string, args: string[], cwd = ROOT): Promise<void> {
  try {
    await promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 28 });
  } catch (error) {
    const { stdout = "", message } = error as Error & { stdout?: string };
    console.error(`${stdout}${message}\n"${command} ${args.join(" ")}" failed in ${cwd}.`);
    process.exit(1);
  }
}
