/** `/undo`: finds the last turn that changed anything, and takes back that turn's changes and no others. */
import { ConfigError, realPath, type Session } from "@mini-hermes/five-module/layer";
import { describeChanges, describeLeft, NOT_COVERED, whatFollowed } from "./describe.ts";
import { type CommandContext, goBack } from "./go-back.ts";
import { type Plan, planRollback, planUndo } from "./plan.ts";
import { forgetUnrecordedTurn, unrecordedTurns } from "./recorder.ts";
import { removeTemporaryFiles } from "./restore.ts";
import { contentOf, takeSnapshot } from "./snapshot.ts";
import {
  type ChangeLog,
  type Checkpoint,
  listCheckpoints,
  readChangeLog,
  readSnapshot,
  type Snapshot,
  storeOf,
  writeChangeLog,
} from "./store.ts";

interface LastTurn {
  checkpoint: Checkpoint;
  log: ChangeLog;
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

  if (unrecorded && (!last || unrecorded.at >= last.checkpoint.at)) {
    const turn = whatFollowed({ kind: "turn", label: unrecorded.label });
    if (!skip) return cannotUndo(turn, [unrecorded.reason]);
    forgetUnrecordedTurn(session, unrecorded);
    return skipped(turn);
  }
  if (!last) return `Nothing to undo in this session. /rollback lists all checkpoints.\n${NOT_COVERED}`;

  const turn = whatFollowed(last.checkpoint);
  if (skip) {
    await setStatus(session, last, "skipped");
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
  const start = await readSnapshot(storeOf(session), checkpoint);
  const isUnfinished = log.status === "undoing";
  if (isUnfinished) {
    const paths = (checkpoint.hasChangeLog ? log.changes : start.files).map(({ path }) => path);
    await removeTemporaryFiles(realPath(session.root), paths);
  }

  const read = (path: string): Buffer | undefined => contentOf(path, session);
  const planFrom = (now: Snapshot): Plan =>
    checkpoint.hasChangeLog ? planUndo(now, start, log, read) : planRollback(now, start, []);
  const current = await takeSnapshot({ ...context, copy: false });
  const plan = planFrom(current);
  const hasWork = plan.changes.length > 0 || (plan.left.size === 0 && describeChanges(plan).length > 0);
  if (!hasWork && !isUnfinished) {
    if (plan.left.size > 0) return cannotUndo(turn, ["Every file that it changed has to stay:", ...describeLeft(plan)]);
    await setStatus(session, last, "undone");
    return `Nothing was changed: the files are already as they were before ${turn}. The next /undo goes further back.`;
  }

  const remarks = checkpoint.hasChangeLog ? [] : [OLD_CHECKPOINT];
  if (isUnfinished) remarks.push("This finishes an undo that stopped part of the way through.");
  if (passed > 0)
    remarks.push(`${passed === 1 ? "One later turn" : `${passed} later turns`} changed no files in the project.`);
  const headings = { preview: `Undoing ${turn} changes these files:`, done: `Rolled back ${turn}:` };
  async function onFinish(): Promise<void> {
    await setStatus(session, last, "undone");
    if (checkpoint.kind === "turn")
      await session.announceUndo?.({ sessionId: checkpoint.session, since: log.since, until });
  }
  const onStart = (): Promise<void> => setStatus(session, last, "undoing");
  return goBack({ kind: "undo", to: checkpoint, current, planFrom, headings, remarks, onStart, onFinish }, context);
}

/** The newest turn or rollback of this session that changed something, or an unfinished undo of any session. */
async function findLastTurn(context: CommandContext): Promise<LastTurn | undefined> {
  const { session } = context;
  const store = storeOf(session);
  const all = await listCheckpoints(store);
  let passed = 0;
  let until: number | undefined;

  for (const checkpoint of all.filter(({ kind }) => kind === "turn" || kind === "rollback")) {
    const log = await readChangeLog(store, checkpoint);
    const found = { checkpoint, log, passed, until };
    if (log.status === "undoing") return found;
    if (checkpoint.session !== session.id || log.status === "undone" || wasUndoneInFormat1(checkpoint, all)) continue;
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
  const start = await readSnapshot(storeOf(context.session), checkpoint);
  return planRollback(await takeSnapshot({ ...context, copy: false }), start, []).changes.length > 0;
}

/** In format 1, an undo took back everything from its target up to itself. */
function wasUndoneInFormat1({ id, session }: Checkpoint, all: Checkpoint[]): boolean {
  const undos = all.filter((each) => each.session === session && !each.hasChangeLog);
  return undos.some((each) => each.undid !== undefined && each.undid <= id && id <= each.id);
}

function setStatus(session: Session, { checkpoint, log }: LastTurn, status: ChangeLog["status"]): Promise<void> {
  return writeChangeLog(storeOf(session), checkpoint.id, { ...log, status }).catch((error) => {
    throw new ConfigError(`The undo could not be recorded. Fix the cause, and run /undo again. ${error.message}`);
  });
}

function cannotUndo(turn: string, reasons: string[]): string {
  return [`The last turn cannot be undone, so nothing was changed. It is ${turn}.`, ...reasons, SKIP_ADVICE].join("\n");
}

function skipped(turn: string): string {
  return `Skipped ${turn}. Its changes stay, and the next /undo goes further back.`;
}
