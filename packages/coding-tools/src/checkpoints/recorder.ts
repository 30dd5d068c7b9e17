/**
 * Records what one turn changes, by scanning the project before and after each call that may write.
 *
 * Only what changes while a call runs belongs to the turn. So a file that the user saves while the model is
 * thinking is not in the record, and `/undo` leaves it.
 */
import { join } from "node:path";
import { type Call, realPath, type Session } from "@mini-hermes/five-module/layer";
import { isInside, nameFrom } from "../paths.ts";
import { OutsideSources, type Source } from "./outside-sources.ts";
import { compare, isSame, withParents } from "./plan.ts";
import { prune } from "./prune.ts";
import { byPath, labelOf, saveCheckpoint, statsOf, takeSnapshot } from "./snapshot.ts";
import {
  type Change,
  type ChangeLog,
  changeLogPath,
  emptyChangeLog,
  type Limits,
  type SavedFile,
  type Snapshot,
  storeOf,
  writeChangeLog,
} from "./store.ts";

/** A turn that has no checkpoint to say what it changed. `/undo` stops at it. */
export interface UnrecordedTurn {
  session: string;
  at: number;
  label: string;
  reason: string;
}

interface TurnCheckpoint {
  id: number;
  hashes: Set<string>;
  outsideSources: OutsideSources;
}

interface RunningCall {
  before: Snapshot;
  /** The paths that it declared. Undefined if it may change any file. */
  only: string[] | undefined;
  /** By the file system's clock, which can be a few milliseconds behind `Date.now()`. */
  startedAt: number;
  sources: Source[];
}

/** Kept in the session's state, because the checkpoint store may be the very thing that failed. */
const UNRECORDED_KEY = "checkpoints.unrecorded";
const MAX_LISTED = 100;

export class TurnRecorder {
  private readonly log: ChangeLog = emptyChangeLog(Date.now());
  private readonly running = new Map<Call, RunningCall>();
  private checkpoint: TurnCheckpoint | undefined;
  private lastFullScan: Snapshot | undefined;
  private unrecorded: UnrecordedTurn | undefined;
  private hasFailed = false;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly label: string,
    private readonly limits: Limits,
    /** Called with the cause when recording fails, and with undefined when a checkpoint has been saved. */
    private readonly report: (failure: string | undefined) => void,
  ) {}

  /** Takes the turn's checkpoint if this is its first change, and remembers the state before the call. */
  begin(call: Call): Promise<void> {
    return this.inOrder(call.signal, async () => {
      const only = declaredPaths(call);
      const isFirst = !this.checkpoint;
      const { id, hashes, outsideSources } = this.checkpoint ?? (await this.takeCheckpoint(call.signal));
      const before = (isFirst && !only && this.lastFullScan) || (await this.scan(true, only, call.signal));
      const newBlobs = before.files.map(({ hash }) => hash).filter((hash) => !hashes.has(hash));
      this.log.blobs = [...new Set([...this.log.blobs, ...newBlobs])];

      const store = storeOf(this.session);
      await writeChangeLog(store, id, { ...this.log, status: "recording" });
      const startedAt = statsOf(changeLogPath(store, id))?.mtimeMs ?? 0;
      this.running.set(call, { before, only, startedAt, sources: await outsideSources.namedBy(call) });
    });
  }

  /** Adds to the log what has changed since `begin`, for one call or for all that are still running. */
  end(ended?: Call): Promise<void> {
    return this.inOrder(undefined, async () => {
      for (const [call, running] of this.running) {
        if (ended && call !== ended) continue;
        this.addChanges(running, await this.scan(false, running.only));
        const copies = (await this.checkpoint?.outsideSources.onlyCopies(this.log.changes)) ?? [];
        // Every call finds the earlier copies again, so each version of a file is kept once.
        const versions = [...this.log.movedIn, ...copies].map((file) => [`${file.hash} ${file.path}`, file] as const);
        this.log.movedIn = [...new Map(versions).values()];
        this.running.delete(call);
        await this.saveLog();
      }
    });
  }

  /** Files outside the project are not covered, but `/undo` must not pass over a turn that wrote them. */
  wroteOutside(paths: string[]): Promise<void> {
    return this.inOrder(undefined, async () => {
      this.addUncovered(paths);
      if (this.checkpoint) await this.saveLog();
      else this.markUnrecorded(`It changed only files outside the project, such as ${paths[0]}.`);
    });
  }

  /** One step at a time, as child agents share the recorder. A failure is reported, and the work goes on without undo. */
  private inOrder(signal: AbortSignal | undefined, step: () => Promise<void>): Promise<void> {
    const result = this.queue.then(async () => {
      try {
        if (!this.hasFailed) await step();
      } catch (error) {
        signal?.throwIfAborted();
        const { message } = error as Error;
        this.hasFailed = true;
        // While a call is running, the stored log already says that it is incomplete.
        if (this.running.size === 0) this.markUnrecorded(`Its checkpoint failed. ${message}`);
        this.report(message);
      }
    });
    this.queue = result.catch(() => {});
    return result;
  }

  private async takeCheckpoint(signal: AbortSignal): Promise<TurnCheckpoint> {
    const { session, label, limits } = this;
    const snapshot = await this.scan(true, undefined, signal);
    const { id } = await saveCheckpoint(session, snapshot, { kind: "turn", label });
    const hashes = new Set(snapshot.files.map(({ hash }) => hash));
    this.checkpoint = { id, hashes, outsideSources: new OutsideSources(session, snapshot) };
    if (this.unrecorded) forgetUnrecordedTurn(session, this.unrecorded);
    this.report(undefined);
    await prune(storeOf(session), limits).catch((error) => {
      session.notice(`Old checkpoints could not be deleted: ${error.message}`);
    });
    return this.checkpoint;
  }

  private async scan(copy: boolean, only: string[] | undefined, signal?: AbortSignal): Promise<Snapshot> {
    const { session, limits, lastFullScan: previous } = this;
    const snapshot = await takeSnapshot({ session, limits, signal, copy, only, previous });
    if (!only) this.lastFullScan = snapshot;
    return snapshot;
  }

  private addChanges({ before, only, startedAt, sources }: RunningCall, after: Snapshot): void {
    const { log } = this;
    const found = compare(before, after);
    const changes = byPath(log.changes);
    for (const change of found.changes) {
      changes.set(change.path, merge(changes.get(change.path), { ...change, byCommand: !only }));
    }
    log.changes = [...changes.values()].filter((change) => !isSame(change.before, change.after));
    log.movedIn = [...log.movedIn, ...movedInFiles(found.changes, before, startedAt, this.session.root)];
    for (const source of sources) source.changes.push(...found.changes);

    // Making a folder and removing it again cancel each other out.
    const { madeFolders: made, removedFolders: removed } = log;
    log.madeFolders = [...without(made, found.removedFolders), ...without(found.madeFolders, [...removed, ...made])];
    log.removedFolders = [
      ...without(removed, found.madeFolders),
      ...without(found.removedFolders, [...removed, ...made]),
    ];

    this.addUncovered([...found.uncovered, ...changedUncoveredPaths(before, after)]);
  }

  private addUncovered(paths: string[]): void {
    this.log.uncovered = [...new Set([...this.log.uncovered, ...paths])].slice(0, MAX_LISTED);
  }

  private async saveLog(): Promise<void> {
    const status = this.running.size > 0 ? "recording" : "complete";
    if (this.checkpoint) await writeChangeLog(storeOf(this.session), this.checkpoint.id, { ...this.log, status });
  }

  private markUnrecorded(reason: string): void {
    const { session } = this;
    if (this.unrecorded) forgetUnrecordedTurn(session, this.unrecorded);
    const label = labelOf(this.label, session);
    this.unrecorded = { session: session.id, at: Date.now(), label, reason: session.mask(reason) };
    session.state.set(UNRECORDED_KEY, [this.unrecorded, ...unrecordedTurns(session)].slice(0, this.limits.keep));
  }
}

/** Newest first. A fork inherits the state of its parent, so the session's id is checked. */
export function unrecordedTurns(session: Session): UnrecordedTurn[] {
  return (session.state.get<UnrecordedTurn[]>(UNRECORDED_KEY) ?? []).filter((turn) => turn.session === session.id);
}

export function forgetUnrecordedTurn(session: Session, { at }: UnrecordedTurn): void {
  const others = unrecordedTurns(session).filter((turn) => turn.at !== at);
  session.state.set(UNRECORDED_KEY, others);
}

/** The paths in the project that a call may write. Undefined if it may write anywhere. */
function declaredPaths({ effects, session }: Call): string[] | undefined {
  if (!effects || effects.some(({ access }) => access === "X")) return undefined;
  const root = realPath(session.root);
  const written = effects.filter(({ access }) => access === "W").flatMap((effect) => [effect.path, effect.realPath]);
  const names = written.filter((path) => isInside(path, root)).map((path) => nameFrom(root, path));
  return names.includes(".") ? undefined : names;
}

/** Joins two changes to one file into one. */
function merge(earlier: Change | undefined, later: Change): Change {
  if (!earlier) return later;
  // Calls of child agents can overlap. Then both see the same start, or the same result.
  const isOverlap = isSame(earlier.before, later.before) || isSame(earlier.after, later.after);
  const followsOn = isSame(earlier.after, later.before) || isOverlap;
  return {
    ...later,
    before: earlier.before,
    byCommand: earlier.byCommand || later.byCommand,
    alsoByUser: earlier.alsoByUser || !followsOn,
  };
}

/** `mv` keeps a file's times. So a file that is older than the call, and is new to us, was moved here from elsewhere. */
function movedInFiles(changes: Change[], before: Snapshot, startedAt: number, root: string): SavedFile[] {
  const known = new Set(before.files.flatMap(({ hash, inode }) => [hash, inode]));
  return changes.flatMap(({ after }) => {
    const stats = after && !known.has(after.hash) && !known.has(after.inode) && statsOf(join(root, after.path));
    // A file system that keeps no birth time reports 0.
    const isOlder = stats && Math.min(stats.mtimeMs, stats.birthtimeMs || stats.mtimeMs) < startedAt;
    return isOlder ? [after] : [];
  });
}

/** Names each changed file by its skipped folder, so a build gives "dist" and not a thousand files. */
function changedUncoveredPaths(before: Snapshot, after: Snapshot): string[] {
  const [old, now] = [byPath(before.uncovered), byPath(after.uncovered)];
  const skipped = new Set([...before.skipped, ...after.skipped]);
  const changed = [...old.keys(), ...now.keys()].filter((path) => old.get(path)?.stamp !== now.get(path)?.stamp);
  return changed.map((path) => withParents(path).find((step) => skipped.has(step)) ?? path);
}

function without(paths: string[], unwanted: string[]): string[] {
  const set = new Set(unwanted);
  return paths.filter((path) => !set.has(path));
}
