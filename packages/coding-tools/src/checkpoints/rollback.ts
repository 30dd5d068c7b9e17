/** Going back: show the changes, ask, save the present, and only then touch a file. */
import { realPath, type Session } from "@mini-hermes/five-module/layer";
import { describeChanges, describePlan } from "./describe.ts";
import type { Limits } from "./limits.ts";
import { planRollback } from "./plan.ts";
import { checkCopies, restore } from "./restore.ts";
import { saveCheckpoint, takeSnapshot } from "./snapshot.ts";
import { type Checkpoint, readSnapshot, storeOf } from "./store.ts";

export type Confirm = (preview: string, context: { signal: AbortSignal }) => boolean | Promise<boolean>;

export interface Rollback {
  kind: "rollback" | "undo";
  session: Session;
  signal: AbortSignal;
  limits: Limits;
  /** Without it, the changes are only shown. */
  confirm: Confirm | undefined;
}

/** Returns what to tell the user. */
export async function rollBack(to: Checkpoint, { kind, session, signal, limits, confirm }: Rollback): Promise<string> {
  const store = storeOf(session);
  const target = await readSnapshot(store, to);
  const plan = planRollback(await takeSnapshot(session, limits, signal), target);
  const preview = describePlan(to, plan);
  if (plan.changes.length === 0) return preview;
  if (!confirm) return `${preview}\nTo go ahead: ${kind === "undo" ? "/undo" : `/rollback ${to.id}`} --yes`;
  if ((await confirm(preview, { signal })) !== true) return "Nothing was changed.";

  // The user may have taken minutes to answer.
  const current = await takeSnapshot(session, limits, signal);
  if (JSON.stringify(planRollback(current, target).changes) !== JSON.stringify(plan.changes)) {
    throw new Error("Files changed after the preview, so nothing was rolled back. Try again.");
  }
  await checkCopies(store, plan.changes);
  const undid = kind === "undo" ? to.id : undefined;
  const safety = await saveCheckpoint(session, current, { kind, label: `to ${to.id}`, undid });
  const failures = await restore(realPath(session.root), store, plan.changes, { current, target });

  // What was left alone may be hidden from the model, so the note does not name it.
  const changed = [describeChanges({ ...plan, leftAlone: [] }), ...failures].join("\n");
  session.note({ origin: "checkpoints", text: `The user rolled these files back. Read them again.\n${changed}` });
  const head = `${failures.length ? "Partly rolled" : "Rolled"} back to checkpoint ${to.id}:`;
  return [head, describeChanges(plan), ...failures, `/rollback ${safety.id} takes this back.`].join("\n");
}
