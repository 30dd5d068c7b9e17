/** Finds the working folder, the project's root and the user's home, and makes a folder for a session's own files. */
import { existsSync, mkdtempSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ConfigError } from "@mini-hermes/core-loop";
import { resolvePath } from "@mini-hermes/core-loop/parts";

/** Where oversized tool results go, inside a session's folder. */
export const RESULTS_FOLDER = "results";

export type Folders = Record<"cwd" | "root" | "home", string>;

/** The folders that an agent with these options would use. `root` is the nearest folder with a `.git`, or else `cwd`. */
export function locateProject(options: { cwd?: string; home?: string } = {}): Folders {
  const given = resolvePath(process.cwd(), options.cwd ?? ".");
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ConfigError(`${given} is not a folder. Give the agent an existing folder to work in.`);
  }
  // The same project reached through a link must have the same sessions, rules and memories.
  const cwd = realpathSync(given);
  return { cwd, root: nearestRepository(cwd) ?? cwd, home: homeFolder(options.home) };
}

export function homeFolder(given?: string): string {
  return resolvePath(process.cwd(), given || process.env.MINI_HERMES_HOME || "~/.mini-hermes");
}

function nearestRepository(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : nearestRepository(dirname(folder));
}

export interface Folder {
  path(): string;
  /** Undefined while nobody has asked for the path. */
  pathIfUsed(): string | undefined;
  /** Removes a temporary folder, unless a layer has put files in it. */
  cleanUp(): void;
}

/** The folder of a session that is not stored, made on first use. */
export function temporaryFolder(): Folder {
  let path: string | undefined;
  return {
    path: () => (path ??= realpathSync(mkdtempSync(join(tmpdir(), "mini-hermes-")))),
    pathIfUsed: () => path,
    cleanUp() {
      if (!path) return;
      rmSync(join(path, RESULTS_FOLDER), { recursive: true, force: true });
      try {
        rmdirSync(path);
      } catch {
        // A layer keeps something there, such as a plan that the user may still want.
      }
    },
  };
}
