/** `/diff`: what this session has changed, from the logs of its turns. It needs no git, and includes new files. */
import { join, resolve } from "node:path";
import { decodeText, escapeControls, printable, type Session, unifiedDiff } from "@mini-hermes/five-module/layer";
import { isInside, statsOf } from "../paths.ts";
import { limitLines } from "../text.ts";
import { CHUNK_BYTES, contentOf, hasBlob, readBlob } from "./blobs.ts";
import { whatFollowed } from "./describe.ts";
import { isSame } from "./plan.ts";
import { unrecordedTurns } from "./recorder.ts";
import { byPath, takeSnapshot, uncoveredIn } from "./snapshot.ts";
import { type Change, type Limits, othersChanges, type SavedFile, storeOf } from "./store.ts";

const MAX_LINES_PER_FILE = 400;

/** `wanted` is a file or a folder, or is empty for the whole project. */
export async function sessionDiff(wanted: string, context: { session: Session; signal: AbortSignal; limits: Limits }) {
  const { session } = context;
  const all = storeOf(session).list();
  const turns = all.filter((each) => each.session === session.id && each.kind === "turn").toReversed();
  const logs = turns.map((turn) => ({ turn, log: storeOf(session).readLog(turn) }));
  const tracked = new Set(logs.flatMap(({ log }) => log.changes.map(({ path }) => path)));
  const current = tracked.size > 0 ? await takeSnapshot({ ...context, copy: "none", tracked }) : undefined;
  const now = byPath(current?.files);

  // Each file is compared with how it was before the session first changed it.
  const changes = new Map<string, Change>();
  for (const { turn, log } of logs) {
    const isOthers = othersChanges(session, turn);
    for (const change of log.changes) {
      const wasUndone = log.status === "undone" && !isSame(now.get(change.path), change.after);
      if (wasUndone || (change.byCommand && isOthers(change))) continue;
      const first = changes.get(change.path) ?? change;
      changes.set(change.path, { ...first, after: change.after, byCommand: first.byCommand || change.byCommand });
    }
  }

  const isWanted = (path: string): boolean =>
    !wanted || isInside(join(session.root, path), resolve(session.cwd, wanted));
  const isUncovered = uncoveredIn(current ?? { skipped: [] });
  const notShown = new Set(logs.flatMap(({ log }) => log.uncovered).filter(isWanted));
  const lines: string[] = [];
  for (const { path, before, after, byCommand } of changes.values()) {
    if (!isWanted(path)) continue;
    const file = now.get(path);
    if (isUncovered(path)) notShown.add(path);
    if (isUncovered(path) || isSame(before, file)) continue;
    if (byCommand) lines.push(`${escapeControls(path)} changed while a command or a job ran.`);
    if (!isSame(after, file)) lines.push(`${escapeControls(path)} has also been changed outside this session.`);
    lines.push(...(await diffOf(path, before, file, session)));
  }

  if (notShown.size > 0) lines.push(`Also changed, but not covered: ${escapeControls([...notShown].join(", "))}`);
  for (const { label, reason } of unrecordedTurns(session)) {
    lines.push(`Not included: ${whatFollowed({ kind: "turn", label })}. ${reason}`);
  }
  const oldest = all.at(-1);
  if (oldest && oldest.id > 1 && oldest.session === session.id) {
    lines.push(`The checkpoints before number ${oldest.id} have been deleted, so any earlier turns are not included.`);
  }
  return lines.join("\n") || `This session has changed no files${wanted && ` in ${escapeControls(wanted)}`}.`;
}

/** The lines of a diff between two versions of a file. Each version is either in the store or on disk now. */
export async function diffOf(path: string, from: SavedFile | undefined, to: SavedFile | undefined, session: Session) {
  const name = escapeControls(path);
  const sizeOf = (file: SavedFile | undefined): string => (file ? `${file.size} bytes` : "no file");
  if (from?.hash === to?.hash) return [`${name}: only its mode differs.`];

  const [before, after] = [from && (await textOf(from, session)), to && (await textOf(to, session))];
  if ((from && before === undefined) || (to && after === undefined) || before === after) {
    return [`${name} cannot be compared as text: ${sizeOf(from)} -> ${sizeOf(to)}.`];
  }
  const lines = await unifiedDiff({ name: path, text: before }, { name: path, text: after });
  return [printable(limitLines(lines.map(session.mask), MAX_LINES_PER_FILE))];
}

/** Undefined for a large, binary or hidden file. */
async function textOf({ path, hash, size }: SavedFile, session: Session): Promise<string | undefined> {
  const [store, file] = [storeOf(session).folder, join(session.root, path)];
  if (size > CHUNK_BYTES || !session.visible(file, "content")) return undefined;
  const stats = statsOf(file);
  const bytes = hasBlob(store, hash) ? await readBlob(store, hash) : stats && contentOf(file, stats);
  return bytes && decodeText(bytes)?.text;
}
