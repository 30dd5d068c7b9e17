/**
 * Notices when a turn uses up something that no checkpoint has a copy of: a git stash, a path outside the project, or
 * an uncovered file.
 *
 * After `git stash pop`, or after `unzip ../a.zip` and `rm ../a.zip`, the files that were written are the only copy.
 * The model can also move content itself: it reads a file, writes it elsewhere in a new form, and removes the original.
 * A stash or a temporary file that the turn made itself does not count.
 */
import { type Call, perSession, realPath, type Session } from "@mini-hermes/five-module/layer";
import { fieldsOf, openGit } from "../git/run-git.ts";
import { isInside, nameFrom } from "../paths.ts";
import { type Command, globMatches, readCommandLine, resolveTargets } from "../permissions/command-line.ts";
import { byPath, statsOf, TOOL_FOLDER } from "./snapshot.ts";
import type { Change, FileInfo, SavedFile, Snapshot } from "./store.ts";

export interface Source {
  /** How many bytes it has lost since the turn first saw it. */
  loss(): number | Promise<number>;
  /** The changes that were made by the commands which named this source. */
  changes: Change[];
}

/** Stands for all the stashes. It cannot be confused with a path, because those are absolute. */
const STASHES = "stashes";
const PRINTS_FILES = /^(cat|head|tail|sed|jq)$/;

/** The real paths of the files that the model was shown, in this turn or an earlier one. */
const filesShown = perSession(() => new Set<string>());

export async function rememberFilesShown({ effects = [], command, session }: Call): Promise<void> {
  const commands = command === undefined ? [] : (await readCommandLine(command, session.cwd)).commands;
  const printed = commands.filter(({ name }) => PRINTS_FILES.test(name)).flatMap((each) => pathsIn(each, "read"));
  const read = effects.filter(({ access }) => access === "R").map((effect) => effect.realPath);
  for (const path of [...read, ...printed]) if (statsOf(path)?.isFile()) filesShown(session).add(path);
}

export class OutsideSources {
  /** The value is undefined if the path is covered, or did not exist when the turn first named it. */
  private readonly sources = new Map<string, Source | undefined>();
  private readonly uncovered: Map<string, FileInfo>;
  private readonly root: string;

  /** `start` is the snapshot from before the turn. */
  constructor(
    private readonly session: Session,
    start: Snapshot,
  ) {
    this.root = realPath(session.root);
    this.uncovered = byPath(start.uncovered?.filter(({ path }) => !TOOL_FOLDER.test(path)));
  }

  /** The sources that a command may read. Call this before every call that may write, command or not. */
  async namedBy({ command }: Call): Promise<Source[]> {
    const commands = command === undefined ? [] : (await readCommandLine(command, this.session.cwd)).commands;
    const read = commands.flatMap((each) => {
      if (usesStash(each)) return [STASHES];
      // In `rm build.log && npm run format`, the formatted files were not made from the log.
      return pathsIn(each, "read").filter((path) => each.name !== "rm" || !isInside(path, this.root));
    });
    const written = commands.flatMap((each) => pathsIn(each, "write"));
    for (const name of [...read, ...written, ...filesShown(this.session)]) {
      if (this.sources.has(name)) continue;
      this.sources.set(name, name === STASHES ? await watchStashes(this.session) : this.watchPath(name));
    }
    return [...new Set(read)].flatMap((name) => this.sources.get(name) ?? []);
  }

  /** The files that may hold what a source has lost. `changes` are all that the turn has made so far. */
  async onlyCopies(changes: Change[]): Promise<SavedFile[]> {
    const found: Change[][] = [];
    for (const [name, source] of this.sources) {
      const loss = await source?.loss();
      if (!source || !loss || this.wasMovedWhole(name, changes)) continue;
      found.push(source.changes);
      if (filesShown(this.session).has(name)) found.push(changes.filter((change) => couldHold(change, loss)));
    }
    return found.flat().flatMap(({ after }) => after ?? []);
  }

  /** Then only-copies.ts finds the one file that holds it, and the others need not stay. */
  private wasMovedWhole(path: string, changes: Change[]): boolean {
    const hash = this.uncovered.get(nameFrom(this.root, path))?.hash;
    return hash !== undefined && changes.some(({ after }) => after?.hash === hash);
  }

  private watchPath(path: string): Source | undefined {
    const isAtRisk = !isInside(path, this.root) || this.uncovered.has(nameFrom(this.root, path));
    const before = isAtRisk && statsOf(path);
    if (!before) return undefined;
    // A folder's size says nothing about its content, so only its removal counts.
    if (!before.isFile()) return { loss: () => (statsOf(path) ? 0 : Infinity), changes: [] };
    return { loss: () => Math.max(0, before.size - (statsOf(path)?.size ?? 0)), changes: [] };
  }
}

/** A new file may hold the lost bytes in a shorter form. A file that existed must have grown enough. */
function couldHold({ before, after }: Change, bytes: number): boolean {
  return !before || (after?.size ?? 0) - before.size >= bytes;
}

function usesStash({ name, args }: Command): boolean {
  return name === "git" && args.some(({ value }) => value === "stash");
}

/** The paths that a command names, with patterns such as `*.txt` expanded. Every argument counts as read. */
function pathsIn({ args, redirections, folders }: Command, access: "read" | "write"): string[] {
  const targets = redirections.filter((each) => each.access === access).map(({ target }) => target);
  const paths = [...(access === "read" ? args : []), ...targets].flatMap(({ value, literal }) => {
    const resolved = resolveTargets([value], folders);
    return literal ? resolved : resolved.flatMap(globMatches);
  });
  return paths.filter((path) => path !== undefined);
}

async function watchStashes(session: Session): Promise<Source | undefined> {
  const before = await listStashes(session);
  async function loss(): Promise<number> {
    const now = await listStashes(session);
    return before.every((id) => now.includes(id)) ? 0 : Infinity;
  }
  return before.length > 0 ? { loss, changes: [] } : undefined;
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
