/** `/checkpoint`, `/rollback` and `/undo`. */
import type { Command, Session } from "@mini-hermes/five-module/layer";
import { describeCheckpoints, NOT_COVERED } from "./describe.ts";
import type { Limits } from "./limits.ts";
import { planRollback } from "./plan.ts";
import { prune } from "./prune.ts";
import { type Confirm, type Rollback, rollBack } from "./rollback.ts";
import { saveCheckpoint, takeSnapshot } from "./snapshot.ts";
import { type Checkpoint, listCheckpoints, readSnapshot, type Snapshot, storeOf } from "./store.ts";

type Context = { session: Session; signal: AbortSignal };

const YES = /(^|\s)(--yes|-y)(?=\s|$)/;

export function checkpointCommands(
  limits: Limits,
  confirm: Confirm | undefined,
  afterRollback: (session: Session) => void,
): Command[] {
  async function checkpoint(label: string, { session, signal }: Context): Promise<string> {
    const snapshot = await takeSnapshot(session, limits, signal);
    const { id } = await saveCheckpoint(session, snapshot, { kind: "manual", label });
    await prune(storeOf(session), limits);
    return `Saved checkpoint ${id} (files: ${snapshot.files.length}). /rollback ${id} returns to it.\n${NOT_COVERED}`;
  }

  async function rollback(args: string, context: Context): Promise<string> {
    const all = await listCheckpoints(storeOf(context.session));
    const wanted = args.replace(YES, "").trim();
    if (!wanted) return describeCheckpoints(all, context.session.id, Date.now());
    const to = all.find(({ id }) => String(id) === wanted.replace(/^#/, ""));
    if (!to) throw new Error(`There is no checkpoint "${wanted}". /rollback lists their numbers.`);
    return goBack("rollback", to, args, context);
  }

  async function undo(args: string, context: Context): Promise<string> {
    if (args.replace(YES, "").trim()) throw new Error("/undo takes only --yes. To go further back, use /rollback.");
    const { session, signal } = context;
    const store = storeOf(session);
    let current: Snapshot | undefined;
    for (const to of undoable(await listCheckpoints(store), session.id)) {
      current ??= await takeSnapshot(session, limits, signal);
      // A turn whose commands changed nothing has a checkpoint too.
      if (planRollback(current, await readSnapshot(store, to)).changes.length) return goBack("undo", to, args, context);
    }
    return `Nothing to undo in this session. /rollback lists all checkpoints.\n${NOT_COVERED}`;
  }

  async function goBack(kind: Rollback["kind"], to: Checkpoint, args: string, context: Context): Promise<string> {
    const isSure = YES.test(args);
    const text = await rollBack(to, { ...context, kind, limits, confirm: isSure ? () => true : confirm });
    afterRollback(context.session);
    // With --yes nobody saw the preview, which warns that some changes stay.
    return isSure && !text.includes(NOT_COVERED) ? `${text}\n${NOT_COVERED}` : text;
  }

  return [
    { name: "checkpoint", usage: "[label]", description: "Save the project's files as they are now", run: checkpoint },
    { name: "rollback", usage: "[number] [--yes]", description: "List checkpoints, or return to one", run: rollback },
    { name: "undo", usage: "[--yes]", description: "Take back the last turn's file changes, or a rollback", run: undo },
  ];
}

/** Newest first. What an earlier `/undo` went past is left out, so that each one goes a step further back. */
function undoable(all: Checkpoint[], sessionId: string): Checkpoint[] {
  const own = all.filter(({ session }) => session === sessionId);
  const isUndone = (id: number): boolean => own.some((undo) => undo.undid && undo.undid <= id && id <= undo.id);
  return own.filter(({ id, kind }) => kind !== "manual" && !isUndone(id));
}
