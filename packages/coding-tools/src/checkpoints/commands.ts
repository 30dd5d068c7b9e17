/** `/checkpoint`, `/rollback` and `/undo`. A rollback shows its changes first, and takes a checkpoint of its own. */
import { type Command, realPath, type Session } from "@mini-hermes/five-module/layer";
import { describeChanges, describeCheckpoints, describePlan, NOT_COVERED } from "./describe.ts";
import type { Limits } from "./limits.ts";
import { planRollback } from "./plan.ts";
import { prune } from "./prune.ts";
import { checkCopies, restore } from "./restore.ts";
import { saveCheckpoint, takeSnapshot } from "./snapshot.ts";
import { type Checkpoint, listCheckpoints, readSnapshot, type Snapshot, storeOf } from "./store.ts";

export type Confirm = (preview: string, context: { signal: AbortSignal }) => boolean | Promise<boolean>;
type Context = { session: Session; signal: AbortSignal };

export function checkpointCommands(
  limits: Limits,
  confirm: Confirm | undefined,
  onRestored: (session: Session) => void,
): Command[] {
  async function checkpoint(label: string, { session, signal }: Context): Promise<string> {
    const snapshot = await takeSnapshot(session, limits, signal);
    const { id } = await saveCheckpoint(session, snapshot, { kind: "manual", label });
    await prune(storeOf(session), limits);
    return `Saved checkpoint ${id} (files: ${snapshot.files.length}). /rollback ${id} returns to it.\n${NOT_COVERED}`;
  }

  async function rollback(args: string, context: Context): Promise<string> {
    const [, id, yes] = args.trim().match(/^#?(\d+)(\s+(?:--yes|-y))?$/) ?? [];
    const all = await listCheckpoints(storeOf(context.session));
    if (!args.trim()) return describeCheckpoints(all, context.session.id, Date.now());
    const target = all.find((each) => each.id === Number(id));
    if (!target) throw new Error(`There is no checkpoint "${args.trim()}". /rollback lists their numbers.`);
    return goBack("rollback", target, await takeSnapshot(context.session, limits, context.signal), !!yes, context);
  }

  async function undo(args: string, context: Context): Promise<string> {
    if (!/^(--yes|-y)?$/.test(args.trim())) throw new Error("/undo takes only --yes. To go further, use /rollback.");
    const store = storeOf(context.session);
    const all = await listCheckpoints(store);
    const undone = new Set(all.map(({ undid }) => undid));
    let current: Snapshot | undefined;
    for (const each of all) {
      const isUndoable = each.kind === "turn" || each.kind === "rollback";
      if (!isUndoable || each.session !== context.session.id || undone.has(each.id)) continue;
      current ??= await takeSnapshot(context.session, limits, context.signal);
      // A turn whose commands changed nothing has a checkpoint too.
      if (planRollback(current, await readSnapshot(store, each)).changes.length === 0) continue;
      return goBack("undo", each, current, !!args.trim(), context);
    }
    return `Nothing to undo in this session. /rollback lists all checkpoints.\n${NOT_COVERED}`;
  }

  async function goBack(
    kind: "rollback" | "undo",
    to: Checkpoint,
    seen: Snapshot,
    yes: boolean,
    context: Context,
  ): Promise<string> {
    const { session, signal } = context;
    const store = storeOf(session);
    const target = await readSnapshot(store, to);
    const shown = planRollback(seen, target);
    const preview = describePlan(to, shown);
    if (shown.changes.length === 0) return preview;
    if (!yes && !confirm) return `${preview}\nTo go ahead: ${kind === "undo" ? "/undo" : `/rollback ${to.id}`} --yes`;
    if (!yes && (await confirm?.(preview, { signal })) !== true) return "Nothing was changed.";

    // The user may have taken minutes to answer.
    const current = await takeSnapshot(session, limits, signal);
    if (JSON.stringify(planRollback(current, target).changes) !== JSON.stringify(shown.changes)) {
      throw new Error("Files changed after the preview, so nothing was rolled back. Try again.");
    }
    await checkCopies(store, shown.changes);
    const about = { kind, label: `to ${to.id}`, undid: kind === "undo" ? to.id : undefined };
    const safety = await saveCheckpoint(session, current, about);
    const failures = await restore(realPath(session.root), store, shown.changes, { current, target });
    onRestored(session);

    const outcome = [describeChanges(shown), ...failures.map((failure) => `  FAILED   ${failure}`)].join("\n");
    session.note({
      origin: "checkpoints",
      text: `The user rolled files back. Read them again before editing.\n${outcome}`,
    });
    const how = failures.length ? "Partly rolled" : "Rolled";
    return `${how} back to checkpoint ${to.id}:\n${outcome}\n/rollback ${safety.id} takes this back.`;
  }

  return [
    { name: "checkpoint", usage: "[label]", description: "Save the project's files as they are now", run: checkpoint },
    { name: "rollback", usage: "[number] [--yes]", description: "List checkpoints, or return to one", run: rollback },
    { name: "undo", usage: "[--yes]", description: "Take back the last turn's file changes, or a rollback", run: undo },
  ];
}
