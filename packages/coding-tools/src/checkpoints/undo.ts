/** `/undo`: finds the last turn that changed anything, and takes back that turn's changes and no others. */
import { realPath, type Session } from "@mini-hermes/five-module/layer";
import type { CommandContext } from "./ask.ts";
import { describeChanges, describeLeft, NOT_COVERED, whatFollowed } from "./describe.ts";
import { goBack } from "./go-back.ts";
import { type Plan, planRollback, planUndo } from "./plan.ts";
import { forgetUnrecordedTurn, unrecordedTurns } from "./recorder.ts";
import { removeTemporaryFiles } from "./restore.ts";
import { byPath, takeSnapshot } from "./snapshot.ts";
import { type ChangeLog, type Checkpoint, othersChanges, type Snapshot, storeOf } from "./store.ts";

interface Logged {
  checkpoint: Checkpoint;
  log: ChangeLog;
}

interface LastTurn extends Logged {
  /** When it ran, or when `/redo` brought it back. */
  at: number;
  /** How many later turns were passed because they changed nothing. */
  passed: number;
  /** When the next turn began whose changes the user chose to keep. */
  until: number | undefined;
}

const SKIP_ADVICE = "/undo --skip keeps what it did, so that the next /undo reaches the turn before it.";
const OLD_CHECKPOINT =
  "This checkpoint is from an older version, and knows only the state before its turn. " +
  "So the whole project goes back, including your own later edits. The present state is saved first.";

/** With `skip`, the last turn is only marked, so that the next `/undo` goes to the one before it. */
export async function undo(context: CommandContext, skip: boolean): Promise<string> {
  const { session } = context;
  const last = await findLastTurn(context);
  const [unrecorded] = unrecordedTurns(session);

  if (unrecorded && (!last || unrecorded.at >= last.at)) {
    const turn = whatFollowed({ kind: "turn", label: unrecorded.label });
    if (!skip) return cannotUndo(turn, [unrecorded.reason]);
    forgetUnrecordedTurn(session, unrecorded);
    return skipped(turn);
  }
  if (!last) return `Nothing to undo in this session. /rollback lists all checkpoints.\n${NOT_COVERED}`;

  const turn = whatFollowed(last.checkpoint);
  if (skip) {
    await storeOf(session).setStatus(last.checkpoint, "skipped");
    return skipped(turn);
  }
  if (last.log.status === "recording") {
    const rollback = `/rollback ${last.checkpoint.id} restores the whole project to how it was before.`;
    return cannotUndo(turn, [
      "The record of its changes is incomplete: the program stopped, or saving failed.",
      rollback,
    ]);
  }
  return undoTurn(last, context);
}

async function undoTurn(last: LastTurn, context: CommandContext): Promise<string> {
  const { checkpoint, log, passed, until } = last;
  const { session } = context;
  const turn = whatFollowed(checkpoint);
  const isUnfinished = log.status === "undoing";
  const { current, plan } = await planFromLog(last, context);
  const hasWork = plan.changes.length > 0 || (plan.left.size === 0 && describeChanges(plan).length > 0);
  if (!hasWork && !isUnfinished) {
    if (plan.left.size > 0) return cannotUndo(turn, ["Every file that it changed has to stay:", ...describeLeft(plan)]);
    await storeOf(session).setStatus(checkpoint, "undone");
    return `Nothing was changed: the files are already as they were before ${turn}. The next /undo goes further back.`;
  }

  const remarks = checkpoint.hasChangeLog ? [] : [OLD_CHECKPOINT];
  if (isUnfinished) remarks.push("This finishes an undo that stopped part of the way through.");
  if (passed > 0)
    remarks.push(`${passed === 1 ? "One later turn" : `${passed} later turns`} changed no files in the project.`);
  const headings = { preview: `Undoing ${turn} changes these files:`, done: `Rolled back ${turn}:` };
  async function onStart(saved: Checkpoint, undoLog: ChangeLog): Promise<void> {
    const whole = isUnfinished ? await withFirstAttempt(undoLog, saved, session) : undoLog;
    await storeOf(session).writeLog(saved.id, whole);
    await storeOf(session).setStatus(checkpoint, "undoing");
  }
  async function onFinish(): Promise<void> {
    await storeOf(session).setStatus(checkpoint, "undone");
    // If `/redo` brought the turn back, the other layers were told when it was first undone.
    const isNews = checkpoint.kind === "turn" && last.at === checkpoint.at;
    if (isNews) await session.announceUndo({ sessionId: checkpoint.session, since: log.since, until });
  }
  const about = { kind: "undo", label: `to ${checkpoint.id}`, undid: checkpoint.id } as const;
  return goBack({ about, to: checkpoint, current, plan, headings, remarks, onStart, onFinish }, context);
}

/** Scans the project, and plans how to take back what followed the checkpoint. */
export async function planFromLog(
  { checkpoint, log }: Logged,
  context: CommandContext,
): Promise<{ current: Snapshot; plan: Plan }> {
  const { session } = context;
  const start = checkpoint.hasChangeLog ? undefined : await storeOf(session).readSnapshot(checkpoint);
  const tracked = (start?.files ?? log.changes).map(({ path }) => path);
  if (log.status === "undoing") await removeTemporaryFiles(realPath(session.root), tracked);
  const current = await takeSnapshot({ ...context, copy: "none", tracked });
  if (start) return { current, plan: planRollback(current, start, []) };
  return { current, plan: planUndo(current, log, othersChanges(session, checkpoint)) };
}

/** Adds what an unfinished undo had already changed to the log of the one that finishes it, so one `/redo` does both. */
async function withFirstAttempt(log: ChangeLog, saved: Checkpoint, session: Session): Promise<ChangeLog> {
  const all = storeOf(session).list();
  const attempt = all.find(({ id, undid }) => id < saved.id && undid === saved.undid);
  if (!attempt) return log;
  const first = storeOf(session).readLog(attempt);
  await storeOf(session).setStatus(attempt, "skipped");
  return { ...first, status: "complete", changes: [...byPath([...first.changes, ...log.changes]).values()] };
}

/** The newest turn or rollback of this session that changed something, or an unfinished undo of any session. */
async function findLastTurn(context: CommandContext): Promise<LastTurn | undefined> {
  const { session } = context;
  const store = storeOf(session);
  const all = store.list();
  let passed = 0;
  let until: number | undefined;

  for (const entry of all) {
    // A redo stands for the turn that it brought back.
    const checkpoint = entry.kind === "redo" ? all.find(({ id }) => id === entry.redid) : entry;
    if (checkpoint?.kind !== "turn" && checkpoint?.kind !== "rollback") continue;
    const log = store.readLog(checkpoint);
    const found = { checkpoint, log, at: entry.at, passed, until };
    if (log.status === "undoing") return found;
    if (entry.session !== session.id || log.status === "undone" || wasUndoneInFormat1(checkpoint, all)) continue;
    if (log.status === "skipped") until = log.since;
    else if (await changedAnything(checkpoint, log, context)) return found;
    else passed++;
  }
  return undefined;
}

async function changedAnything(checkpoint: Checkpoint, log: ChangeLog, context: CommandContext): Promise<boolean> {
  if (checkpoint.hasChangeLog) {
    const lists = [log.changes, log.madeFolders, log.removedFolders, log.uncovered];
    return log.status === "recording" || lists.some((list) => list.length > 0);
  }
  return (await planFromLog({ checkpoint, log }, context)).plan.changes.length > 0;
}

/** In format 1, an undo took back everything from its target up to itself. */
function wasUndoneInFormat1({ id, session }: Checkpoint, all: Checkpoint[]): boolean {
  const undos = all.filter((each) => each.session === session && !each.hasChangeLog);
  return undos.some((each) => each.undid !== undefined && each.undid <= id && id <= each.id);
}

function cannotUndo(turn: string, reasons: string[]): string {
  return [`The last turn cannot be undone, so nothing was changed. It is ${turn}.`, ...reasons, SKIP_ADVICE].join("\n");
}

function skipped(turn: string): string {
  return `Skipped ${turn}. Its changes stay, and the next /undo goes further back.`;
}
