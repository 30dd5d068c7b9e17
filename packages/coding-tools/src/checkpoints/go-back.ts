/** The steps that `/undo` and `/rollback` share: show the plan, ask, save the present state, and only then change files. */
import { ConfigError, realPath, type Session } from "@mini-hermes/five-module/layer";
import { describeChanges, describeLeft, NOT_COVERED } from "./describe.ts";
import { compare, type Plan } from "./plan.ts";
import { checkCopies, restore } from "./restore.ts";
import { saveCheckpoint, takeSnapshot } from "./snapshot.ts";
import { type Checkpoint, type Limits, type Snapshot, storeOf } from "./store.ts";

export type Confirm = (preview: string, context: { signal: AbortSignal }) => boolean | Promise<boolean>;

/** Puts a question with several answers to the user. Returns the `value` of the chosen one, or undefined to cancel. */
export type Choose = (
  question: { body: string; diff?: string; title: string; choices: { key: string; value: string; label: string }[] },
  context: { signal: AbortSignal },
) => string | undefined | Promise<string | undefined>;

export interface CommandContext {
  session: Session;
  signal: AbortSignal;
  limits: Limits;
  confirm: Confirm | undefined;
  /** The user added `--yes`, so nobody is asked. */
  isConfirmed: boolean;
}

export interface Operation {
  kind: "undo" | "rollback";
  to: Checkpoint;
  /** The project as it is now. */
  current: Snapshot;
  planFrom(current: Snapshot): Plan;
  /** The first line of the preview, and the first line of the result. */
  headings: { preview: string; done: string };
  remarks: string[];
  /** Stores what is about to happen, so that the next command knows about it if this process is killed. */
  onStart(saved: Checkpoint, plan: Plan): Promise<void>;
  onFinish(): Promise<void>;
}

/** Returns what to tell the user. It throws if any file could not be changed. */
export async function goBack(operation: Operation, context: CommandContext): Promise<string> {
  const { kind, to, headings, remarks } = operation;
  const { session, signal, limits, confirm, isConfirmed } = context;
  const command = kind === "undo" ? "/undo" : `/rollback ${to.id}`;
  const store = storeOf(session);

  if (!isConfirmed) {
    const shown = operation.planFrom(operation.current);
    const preview = [headings.preview, ...describeChanges(shown), ...describeLeft(shown), ...remarks, NOT_COVERED];
    if (!confirm) return [...preview, `To go ahead: ${command} --yes`].join("\n");
    if ((await confirm(preview.join("\n"), { signal })) !== true) return "Nothing was changed.";
  }

  const nothingChanged = (error: Error): never => {
    signal.throwIfAborted();
    throw new ConfigError(`Nothing was changed, because the present state could not be saved first. ${error.message}`);
  };
  const current = await takeSnapshot({ session, limits, signal, copy: true }).catch(nothingChanged);
  if (!isConfirmed && compare(operation.current, current).changes.length > 0) {
    throw new ConfigError("Files changed after the preview, so nothing was rolled back. Try again.");
  }
  const plan = operation.planFrom(current);
  await checkCopies(store, plan);
  const about = { kind, label: `to ${to.id}`, undid: kind === "undo" ? to.id : undefined };
  const saved = await saveCheckpoint(session, current, about).catch(nothingChanged);
  await operation.onStart(saved, plan).catch(nothingChanged);

  const failures = await restore(realPath(session.root), store, plan);
  // A file that was left may be hidden from the model, so the note lists only the files that changed.
  const changed = [...describeChanges(plan), ...failures].join("\n");
  if (changed)
    session.note({ origin: "checkpoints", text: `The user rolled these files back. Read them again.\n${changed}` });
  if (failures.length > 0) {
    const next = `Fix the cause, and run ${command} again to finish. /rollback ${saved.id} returns to the state before it.`;
    throw new ConfigError([`The ${kind} failed part of the way through:`, ...failures.slice(0, 20), next].join("\n"));
  }
  await operation.onFinish();

  const result = [headings.done, ...describeChanges(plan), `/rollback ${saved.id} takes this back.`];
  const left = describeLeft(plan);
  if (left.length > 0) result.push("These stay as they are:", ...left);
  // With --yes nobody has seen the preview, so its remarks come now.
  return [...result, ...(isConfirmed ? [...remarks, NOT_COVERED] : [])].join("\n");
}
