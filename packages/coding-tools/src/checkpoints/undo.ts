/** `/undo` takes back the changes of the last turn that made any, and no others. `/redo` takes back the last undo. */
import { realPath } from "@mini-hermes/five-module/layer";
import type { CommandContext } from "./ask.ts";
import { describeChanges, describeLeft, NOT_COVERED, whatFollowed } from "./describe.ts";
import { goBack } from "./go-back.ts";
import { type Plan, planRollback, planUndo } from "./plan.ts";
import { forgetUnrecordedTurn, unrecordedTurns } from "./recorder.ts";
import { removeTemporaryFiles } from "./restore.ts";
import { byPath, takeSnapshot } from "./snapshot.ts";
import { type ChangeLog, type Checkpoint, othersChanges, type Store } from "./store.ts";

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
const INCOMPLETE = "The record of its changes is incomplete: the program stopped, or saving failed.";
const OLD_CHECKPOINT =
  "This checkpoint is from an older version, and knows only the state before its turn. " +
  "So the whole project goes back, including your own later edits. The present state is saved first.";

/** With `skip`, the last turn is only marked, so that the next `/undo` goes to the one before it. */
export async function undo(context: CommandContext, skip: boolean): Promise<string> {
  const { session, store } = context;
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
    await store.setStatus(last.checkpoint, "skipped");
    return skipped(turn);
  }
  if (last.log.status === "recording") {
    const rollback = `/rollback ${last.checkpoint.id} restores the whole project to how it was before.`;
    return cannotUndo(turn, [INCOMPLETE, rollback]);
  }
  return undoTurn(last, context);
}

async function undoTurn(last: LastTurn, context: CommandContext): Promise<string> {
  const { checkpoint, log, passed, until } = last;
  const { session, store } = context;
  const turn = whatFollowed(checkpoint);
  const isUnfinished = log.status === "undoing";
  const plan = await planFromLog(last, context);
  const hasWork = plan.changes.length > 0 || (plan.left.size === 0 && describeChanges(plan).length > 0);
  if (!hasWork && !isUnfinished) {
    if (plan.left.size > 0) return cannotUndo(turn, ["Every file that it changed has to stay:", ...describeLeft(plan)]);
    await store.setStatus(checkpoint, "undone");
    return `Nothing was changed: the files are already as they were before ${turn}. The next /undo goes further back.`;
  }

  const remarks = checkpoint.hasChangeLog ? [] : [OLD_CHECKPOINT];
  if (isUnfinished) remarks.push("This finishes an undo that stopped part of the way through.");
  const laterTurns = passed === 1 ? "One later turn" : `${passed} later turns`;
  if (passed > 0) remarks.push(`${laterTurns} changed no files in the project.`);
  const headings = { preview: `Undoing ${turn} changes these files:`, done: `Rolled back ${turn}:` };
  async function onStart(saved: Checkpoint, undoLog: ChangeLog): Promise<void> {
    const whole = isUnfinished ? await withFirstAttempt(undoLog, saved, store) : undoLog;
    await store.writeLog(saved.id, whole);
    await store.setStatus(checkpoint, "undoing");
  }
  async function onFinish(): Promise<void> {
    await store.setStatus(checkpoint, "undone");
    // If `/redo` brought the turn back, the other layers were told when it was first undone.
    const isNews = checkpoint.kind === "turn" && last.at === checkpoint.at;
    if (isNews) await session.announceUndo({ sessionId: checkpoint.session, since: log.since, until });
  }
  const about = { kind: "undo", label: `to ${checkpoint.id}`, undid: checkpoint.id } as const;
  return goBack({ about, to: checkpoint, plan, headings, remarks, onStart, onFinish }, context);
}

/** An undo has a change log as a turn has, so a redo is an undo of that log. */
export async function redo(context: CommandContext, skip: boolean): Promise<string> {
  const { store } = context;
  const last = findLastUndo(context);
  if (!last) return "Nothing to redo in this session. /rollback lists all checkpoints.";
  const { checkpoint, turn } = last;
  const name = `the undo of ${turn ? whatFollowed(turn) : "an old turn"}`;
  if (skip) {
    await store.setStatus(checkpoint, "skipped");
    return `Skipped ${name}. The next /redo goes to the undo before it.`;
  }

  const plan = await planFromLog(last, context);
  const remarks = plan.left.size > 0 ? [`Checkpoint ${checkpoint.id} holds every file as it was before the undo.`] : [];
  if (plan.changes.length === 0 && plan.left.size > 0) {
    const heading = `Nothing was changed, because every file of ${name} has to stay:`;
    return [heading, ...describeLeft(plan), ...remarks, "/redo --skip goes on to the undo before it."].join("\n");
  }

  async function onStart(): Promise<void> {
    await store.setStatus(checkpoint, "undoing");
    // The turn's changes are about to be back, so `/undo` can take them back again, perhaps with other choices.
    if (turn) await store.setStatus(turn, "complete");
  }
  const onFinish = (): Promise<void> => store.setStatus(checkpoint, "undone");
  const about = { kind: "redo", label: `to ${checkpoint.id}`, redid: turn?.id } as const;
  const headings = { preview: `Taking back ${name} changes these files:`, done: `Took back ${name}:` };
  return goBack({ about, to: checkpoint, plan, headings, remarks, onStart, onFinish }, context);
}

/** Scans the project, and plans how to take back what followed the checkpoint. */
async function planFromLog({ checkpoint, log }: Logged, context: CommandContext): Promise<Plan> {
  const { session, store } = context;
  const start = checkpoint.hasChangeLog ? undefined : await store.readSnapshot(checkpoint);
  const tracked = (start?.files ?? log.changes).map(({ path }) => path);
  if (log.status === "undoing") await removeTemporaryFiles(realPath(session.root), tracked);
  const current = await takeSnapshot({ ...context, copy: "none", tracked });
  return start ? planRollback(current, start, []) : planUndo(current, log, othersChanges(session, checkpoint));
}

/** Adds what an unfinished undo had already changed to the log of the one that finishes it, so one `/redo` does both. */
async function withFirstAttempt(log: ChangeLog, saved: Checkpoint, store: Store): Promise<ChangeLog> {
  const attempt = store.list().find(({ id, undid }) => id < saved.id && undid === saved.undid);
  if (!attempt) return log;
  const first = store.readLog(attempt);
  await store.setStatus(attempt, "skipped");
  return { ...first, status: "complete", changes: [...byPath([...first.changes, ...log.changes]).values()] };
}

/** The newest turn or rollback of this session that changed something, or an unfinished undo of any session. */
async function findLastTurn(context: CommandContext): Promise<LastTurn | undefined> {
  const { session, store } = context;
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

/** The newest undo of this session that has not been taken back, or an unfinished redo of any session. */
function findLastUndo({ session, store }: CommandContext) {
  const all = store.list();
  for (const checkpoint of all.filter(({ kind }) => kind === "undo")) {
    const log = store.readLog(checkpoint);
    if (log.status === "undoing" || (log.status === "complete" && checkpoint.session === session.id)) {
      return { checkpoint, log, turn: all.find(({ id }) => id === checkpoint.undid) };
    }
  }
  return undefined;
}

async function changedAnything(checkpoint: Checkpoint, log: ChangeLog, context: CommandContext): Promise<boolean> {
  if (checkpoint.hasChangeLog) {
    const lists = [log.changes, log.madeFolders, log.removedFolders, log.uncovered];
    return log.status === "recording" || lists.some((list) => list.length > 0);
  }
  return (await planFromLog({ checkpoint, log }, context)).changes.length > 0;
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
