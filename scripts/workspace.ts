/** The packages that users can install, as their manifests describe them. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const SCOPE = "@mini-hermes/";

export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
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
export function run(command: string, args: string[], cwd = ROOT): void {
  const { status, error, stdout, stderr } = spawnSync(command, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (status === 0) return;
  console.error(
    `${stdout ?? ""}${stderr ?? ""}\n"${command} ${args.join(" ")}" failed in ${cwd}. ${error?.message ?? ""}`,
  );
  process.exit(1);
}
