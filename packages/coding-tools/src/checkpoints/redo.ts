/** `/redo`: an undo has a change log as a turn has, so a redo is an undo of that log. */
import type { CommandContext } from "./ask.ts";
import { describeLeft, whatFollowed } from "./describe.ts";
import { goBack } from "./go-back.ts";
import { storeOf } from "./store.ts";
import { planFromLog } from "./undo.ts";

export async function redo(context: CommandContext, skip: boolean): Promise<string> {
  const { session } = context;
  const last = findLastUndo(context);
  if (!last) return "Nothing to redo in this session. /rollback lists all checkpoints.";
  const { checkpoint, turn } = last;
  const name = `the undo of ${turn ? whatFollowed(turn) : "an old turn"}`;
  if (skip) {
    await storeOf(session).setStatus(checkpoint, "skipped");
    return `Skipped ${name}. The next /redo goes to the undo before it.`;
  }

  const { current, plan } = await planFromLog(last, context);
  const remarks = plan.left.size > 0 ? [`Checkpoint ${checkpoint.id} holds every file as it was before the undo.`] : [];
  if (plan.changes.length === 0 && plan.left.size > 0) {
    const heading = `Nothing was changed, because every file of ${name} has to stay:`;
    return [heading, ...describeLeft(plan), ...remarks, "/redo --skip goes on to the undo before it."].join("\n");
  }

  async function onStart(): Promise<void> {
    await storeOf(session).setStatus(checkpoint, "undoing");
    // The turn's changes are about to be back, so `/undo` can take them back again, perhaps with other choices.
    if (turn) await storeOf(session).setStatus(turn, "complete");
  }
  const onFinish = (): Promise<void> => storeOf(session).setStatus(checkpoint, "undone");
  const about = { kind: "redo", label: `to ${checkpoint.id}`, redid: turn?.id } as const;
  const headings = { preview: `Taking back ${name} changes these files:`, done: `Took back ${name}:` };
  return goBack({ about, to: checkpoint, current, plan, headings, remarks, onStart, onFinish }, context);
}

/** The newest undo of this session that has not been taken back, or an unfinished redo of any session. */
function findLastUndo({ session }: CommandContext) {
  const all = storeOf(session).list();
  for (const checkpoint of all.filter(({ kind }) => kind === "undo")) {
    const log = storeOf(session).readLog(checkpoint);
    if (log.status === "undoing" || (log.status === "complete" && checkpoint.session === session.id)) {
      return { checkpoint, log, turn: all.find(({ id }) => id === checkpoint.undid) };
    }
  }
  return undefined;
}
