/** The folders that a session lives among. */
import { existsSync, mkdtempSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ConfigError } from "@mini-hermes/core-loop";
import { resolvePath } from "@mini-hermes/core-loop/parts";
import { RESULTS_FOLDER } from "../tool-runner/oversized.ts";
import type { Session } from "./session.ts";

export function locate(options: { cwd?: string; home?: string }): Pick<Session, "cwd" | "root" | "home"> {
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
  tidy(): void;
}

/** The folder of a session that is not stored, made on first use. */
export function temporaryFolder(): Folder {
  let path: string | undefined;
  return {
    path: () => (path ??= realpathSync(mkdtempSync(join(tmpdir(), "mini-hermes-")))),
    pathIfUsed: () => path,
    tidy() {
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
