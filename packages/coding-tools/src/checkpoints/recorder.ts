/**
 * Records what one turn changes, by scanning the project whenever a call that may write begins or ends.
 *
 * What changed between two scans is recorded according to what was running then:
 *
 *     a file tool that named the file    the tool wrote it
 *     a command or a job                 we do not know who changed it, so `/undo` will ask
 *     nothing                            it is the user's work, and is not recorded
 */
import { join } from "node:path";
import { type Call, realPath, type Session } from "@mini-hermes/five-module/layer";
import { isInside, nameFrom, withParents } from "../paths.ts";
import { hasBlob } from "./blobs.ts";
import { compare, isSame } from "./plan.ts";
import { prune } from "./prune.ts";
import { byPath, isInScope, labelOf, saveCheckpoint, takeSnapshot } from "./snapshot.ts";
import { type Change, type ChangeLog, emptyChangeLog, type Limits, type Snapshot, storeOf } from "./store.ts";

/** A turn that has no checkpoint to say what it changed. `/undo` stops at it. */
export interface UnrecordedTurn {
  session: string;
  at: number;
  label: string;
  reason: string;
}

/** The calls that are running, each with the paths that it declared. Undefined means that it may change any file. */
type Running = Map<Call, string[] | undefined>;

/** Kept in the session's state, because the checkpoint store may be the very thing that failed. */
const UNRECORDED_KEY = "checkpoints.unrecorded";
const MAX_LISTED = 100;

export class TurnRecorder {
  private readonly log: ChangeLog = emptyChangeLog(Date.now());
  private running: Running = new Map();
  private checkpoint: { id: number; hashes: Set<string> } | undefined;
  private lastScan: Snapshot | undefined;
  private lastFullScan: Snapshot | undefined;
  /** Every path that the turn has seen covered. It stays covered if the turn makes it large or ignores it. */
  private readonly tracked = new Set<string>();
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
    const { signal } = call;
    return this.inOrder(signal, () => this.switchTo(new Map(this.running).set(call, declaredPaths(call)), signal));
  }

  /** Ends one call, or all that are still running. */
  end(ended?: Call): Promise<void> {
    return this.inOrder(undefined, async () => {
      const others = new Map([...this.running].filter(([call]) => ended && call !== ended));
      if (others.size < this.running.size) await this.switchTo(others);
    });
  }

  /** Files outside the project are not covered, but `/undo` must not pass over a turn that wrote them. */
  wroteOutside(paths: string[]): Promise<void> {
    return this.inOrder(undefined, async () => {
      this.addUncovered(paths);
      if (this.checkpoint) await this.saveLog(this.checkpoint.id, this.running);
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

  /** One scan ends the period in which `this.running` ran, and starts the period of `next`. */
  private async switchTo(next: Running, signal?: AbortSignal): Promise<void> {
    const { session, limits, log, tracked, lastFullScan: previous } = this;
    const only = this.checkpoint && scopeOf([...this.running.values(), ...next.values()]);
    const copy = next.size > 0 ? "covered" : "none";
    const scan = await takeSnapshot({ session, limits, signal, copy, only, previous, tracked });
    const { id, hashes } = this.checkpoint ?? (await this.takeCheckpoint(scan));

    if (this.lastScan && this.running.size > 0) this.addChanges(this.lastScan, scan);
    for (const { path } of scan.files) tracked.add(path);
    const newBlobs = copy === "none" ? [] : scan.files.map(({ hash }) => hash).filter((hash) => !hashes.has(hash));
    log.blobs = [...new Set([...log.blobs, ...newBlobs])];
    this.lastScan = scan;
    if (!only) this.lastFullScan = scan;

    await this.saveLog(id, next);
    this.running = next;
  }

  private async takeCheckpoint(snapshot: Snapshot): Promise<{ id: number; hashes: Set<string> }> {
    const { session, label, limits } = this;
    const { id } = await saveCheckpoint(session, snapshot, { kind: "turn", label });
    this.checkpoint = { id, hashes: new Set(snapshot.files.map(({ hash }) => hash)) };
    if (this.unrecorded) forgetUnrecordedTurn(session, this.unrecorded);
    this.report(undefined);
    await prune(session, limits).catch((error) => {
      session.notice(`Old checkpoints could not be deleted: ${error.message}`);
    });
    return this.checkpoint;
  }

  private addChanges(first: Snapshot, second: Snapshot): void {
    const { log, session } = this;
    const scopes = [...this.running.values()];
    const [before, after] = [within(first, scopeOf(scopes)), within(second, scopeOf(scopes))];
    const found = compare(before, after);
    const [changes, written] = [byPath(log.changes), byPath(log.written)];
    const [root, store] = [realPath(session.root), storeOf(session)];

    for (const change of found.changes) {
      const { path } = change;
      const byCommand = !scopes.some((paths) => paths && isInScope(path, paths));
      if (!byCommand) written.set(join(root, path), { path: join(root, path), at: after.at, session: session.id });
      const merged = merge(changes.get(path), { ...change, byCommand, since: before.at });
      // There is no copy if the user made the file large before the turn first changed it.
      if (merged.before && !hasBlob(store.folder, merged.before.hash)) found.uncovered.push(path);
      else changes.set(path, merged);
    }
    log.changes = [...changes.values()].filter((change) => !isSame(change.before, change.after));
    log.written = [...written.values()];

    // Making a folder and removing it again cancel each other out.
    const [made, removed] = [new Set(log.madeFolders), new Set(log.removedFolders)];
    for (const folder of found.madeFolders) if (!removed.delete(folder)) made.add(folder);
    for (const folder of found.removedFolders) if (!made.delete(folder)) removed.add(folder);
    [log.madeFolders, log.removedFolders] = [[...made], [...removed]];

    this.addUncovered([...found.uncovered, ...changedUncoveredPaths(before, after), ...changedAccess(before, after)]);
  }

  private addUncovered(paths: string[]): void {
    this.log.uncovered = [...new Set([...this.log.uncovered, ...paths])].slice(0, MAX_LISTED);
  }

  private saveLog(id: number, running: Running): Promise<void> {
    const status = running.size > 0 ? "recording" : "complete";
    return storeOf(this.session).writeLog(id, { ...this.log, status });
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

function scopeOf(scopes: (string[] | undefined)[]): string[] | undefined {
  return scopes.includes(undefined) ? undefined : scopes.flatMap((paths) => paths ?? []);
}

/** The part of a snapshot that lies in a scope. A scan can be wider than the calls that it is compared for. */
function within(snapshot: Snapshot, scope: string[] | undefined): Snapshot {
  const isWanted = ({ path }: { path: string }): boolean => isInScope(path, scope);
  return {
    ...snapshot,
    files: snapshot.files.filter(isWanted),
    folders: snapshot.folders.filter((path) => isInScope(path, scope)),
    folderAccess: snapshot.folderAccess?.filter(isWanted),
    uncovered: snapshot.uncovered?.filter(isWanted),
  };
}

/** Joins two changes to one file into one. */
function merge(earlier: Change | undefined, later: Change): Change {
  if (!earlier) return later;
  return {
    ...earlier,
    after: later.after,
    byCommand: earlier.byCommand || later.byCommand,
    alsoByUser: earlier.alsoByUser || !isSame(earlier.after, later.before),
  };
}

/** Undo sets the owner of what it writes or makes again, and no other. So these changes are named as not covered. */
function changedAccess(before: Snapshot, after: Snapshot): string[] {
  const [files, folders] = [byPath(before.files), byPath(before.folderAccess)];
  const changedFiles = after.files.filter((file) => {
    const old = files.get(file.path);
    return isSame(old, file) && String(old?.owner) !== String(file.owner);
  });
  const changedFolders = (after.folderAccess ?? []).filter(({ path, owner, mode }) => {
    const old = folders.get(path);
    return old && (old.mode !== mode || String(old.owner) !== String(owner));
  });
  return [...changedFiles, ...changedFolders].map(({ path }) => `the permissions of ${path}`);
}

/** Names each changed file by its skipped folder, so a build gives "dist" and not a thousand files. */
function changedUncoveredPaths(before: Snapshot, after: Snapshot): string[] {
  const [old, now] = [byPath(before.uncovered), byPath(after.uncovered)];
  const skipped = new Set([...before.skipped, ...after.skipped]);
  const changed = [...old.keys(), ...now.keys()].filter((path) => old.get(path)?.stamp !== now.get(path)?.stamp);
  return changed.map((path) => withParents(path).find((step) => skipped.has(step)) ?? path);
}
