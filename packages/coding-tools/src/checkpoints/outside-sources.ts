/**
 * Notices when a turn uses up something that no snapshot can see: a git stash, or a path outside the project.
 *
 * After `git stash pop`, or after `unzip ../a.zip` and `rm ../a.zip`, the files that were written are the only copy.
 * A stash or a temporary file that the turn made itself does not count.
 */
import { existsSync } from "node:fs";
import { type Call, realPath, type Session } from "@mini-hermes/five-module/layer";
import { fieldsOf, openGit } from "../git/run-git.ts";
import { isInside } from "../paths.ts";
import { readCommandLine, resolveTargets } from "../permissions/command-line.ts";
import type { SavedFile } from "./store.ts";

export interface Source {
  isGone(): boolean | Promise<boolean>;
  /** The files that were written by the commands which named this source. */
  copies: SavedFile[];
}

/** Stands for all the stashes. It cannot be confused with a path, because those are absolute. */
const STASHES = "stashes";

export class OutsideSources {
  /** The value is undefined if the source did not exist when the turn first named it. */
  private readonly sources = new Map<string, Source | undefined>();

  /** The sources that a command names. Call this before it runs. */
  async namedBy({ command, session }: Call): Promise<Source[]> {
    const names = command === undefined ? [] : await namesIn(command, session);
    for (const name of names.filter((each) => !this.sources.has(each))) {
      this.sources.set(name, name === STASHES ? await watchStashes(session) : watchPath(name));
    }
    return names.flatMap((name) => this.sources.get(name) ?? []);
  }

  /** The copies of every source that has gone. Each is returned once. */
  async takeOnlyCopies(): Promise<SavedFile[]> {
    const found: SavedFile[][] = [];
    for (const source of this.sources.values()) {
      if (source?.copies.length && (await source.isGone())) found.push(source.copies.splice(0));
    }
    return found.flat();
  }
}

async function namesIn(command: string, { cwd, root }: Session): Promise<string[]> {
  const { commands } = await readCommandLine(command, cwd);
  const project = realPath(root);
  const names = commands.flatMap(({ name, args, redirections, folders }) => {
    const words = [...args, ...redirections.map(({ target }) => target)].map(({ value }) => value);
    if (name === "git" && words.includes("stash")) return [STASHES];
    return resolveTargets(words, folders).flatMap((path) => (path && !isInside(path, project) ? path : []));
  });
  return [...new Set(names)];
}

function watchPath(path: string): Source | undefined {
  return existsSync(path) ? { isGone: () => !existsSync(path), copies: [] } : undefined;
}

async function watchStashes(session: Session): Promise<Source | undefined> {
  const before = await listStashes(session);
  async function isGone(): Promise<boolean> {
    const now = await listStashes(session);
    return before.some((id) => !now.includes(id));
  }
  return before.length > 0 ? { isGone, copies: [] } : undefined;
}

/** The list is empty if git cannot tell. It is also read after an interrupt, so the call's own signal is not used. */
async function listStashes(session: Session): Promise<string[]> {
  try {
    const git = await openGit({ session, signal: new AbortController().signal });
    return git ? fieldsOf(await git(["log", "--walk-reflogs", "-z", "--format=%H", "refs/stash", "--"])) : [];
  } catch {
    return [];
  }
}
