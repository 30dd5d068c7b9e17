/** The packages that users can install, as their manifests describe them. */
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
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
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional: boolean }>;
  publishConfig?: Partial<Manifest>;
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

/** Returns what the command printed. If it fails, the error holds all of its output. */
export async function run(command: string, args: string[], cwd = ROOT, env: NodeJS.ProcessEnv = {}): Promise<string> {
  const running = promisify(execFile)(command, args, { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 });
  // Nobody could answer a question, so the command must not wait for one.
  running.child.stdin?.end();
  try {
    return (await running).stdout;
  } catch (error) {
    const { stdout = "", stderr = "", code } = error as { stdout?: string; stderr?: string; code?: unknown };
    if (code === "ENOENT") throw new Error(`The command "${command}" was not found. Install it, and try again.`);
    throw new Error(`${stdout}${stderr}\n"${command} ${args.join(" ")}" failed in ${cwd}.`.trim());
  }
}

/** Installs a program that only a check needs, such as Verdaccio, into .ci/downloads. Returns its node_modules. */
export async function download(name: string, version: string): Promise<string> {
  const folder = join(ROOT, ".ci/downloads", `${name.replace(/\W/g, "-")}-${version}`);
  if (!existsSync(join(folder, "node_modules/.package-lock.json"))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(ROOT, ".ci/downloads/.gitignore"), "*\n");
    await run("npm", ["install", "--no-save", "--no-audit", "--prefix", folder, `${name}@${version}`], folder);
  }
  return join(folder, "node_modules");
}
