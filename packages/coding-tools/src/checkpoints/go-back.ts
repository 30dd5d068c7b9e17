/** The steps that `/undo`, `/redo` and `/rollback` share: ask, save the present state, and only then change files. */
import { ConfigError, escapeControls, realPath } from "@mini-hermes/five-module/layer";
import { askUser, type CommandContext, withoutPicking } from "./ask.ts";
import { checkBlob } from "./blobs.ts";
import { describeChanges, describeGroups, describeLeft, NOT_COVERED } from "./describe.ts";
import { compare, type Plan } from "./plan.ts";
import { restore } from "./restore.ts";
import { saveCheckpoint, takeSnapshot } from "./snapshot.ts";
import { type ChangeLog, type Checkpoint, emptyChangeLog } from "./store.ts";

export interface Operation {
  /** What the checkpoint of the present state will say about itself. */
  about: Pick<Checkpoint, "label" | "undid" | "redid"> & { kind: "undo" | "redo" | "rollback" };
  to: Checkpoint;
  plan: Plan;
  /** The first line of the preview, and the first line of the result. */
  headings: { preview: string; done: string };
  remarks: string[];
  /** Stores what is about to happen, so that it can be taken back, or be finished if this process is killed. */
  onStart(saved: Checkpoint, log: ChangeLog): Promise<void>;
  onFinish(): Promise<void>;
}

/** Returns what to tell the user. It throws if any file could not be changed. */
export async function goBack(operation: Operation, context: CommandContext): Promise<string> {
  const { about, to, plan: fullPlan, headings, remarks } = operation;
  const { session, store, confirm, isConfirmed } = context;
  const command = about.kind === "rollback" ? `/rollback ${to.id}` : `/${about.kind}`;
  const target = await store.readSnapshot(to);
  const previewOf = (plan: Plan): string =>
    [headings.preview, ...describeGroups(plan), ...describeLeft(plan), ...remarks, NOT_COVERED].join("\n");

  if (!isConfirmed && !confirm) return `${previewOf(withoutPicking(fullPlan))}\nTo go ahead: ${command} --yes`;
  const plan = isConfirmed ? withoutPicking(fullPlan) : await askUser(fullPlan, previewOf, context);
  if (!plan) return "Nothing was changed.";

  const saved = await saveFirst(operation, plan, context);
  const { failures, warnings } = await restore(realPath(session.root), store.folder, plan, target);
  // A file that was left may be hidden from the model, so the note lists only the files that changed.
  const changed = [...describeChanges(plan), ...failures].join("\n");
  const what = about.kind === "redo" ? "took back an undo, which changed these files" : "rolled these files back";
  if (changed) session.note({ origin: "checkpoints", text: `The user ${what}. Read them again.\n${changed}` });
  if (failures.length > 0) {
    const next = `Fix the cause, and run ${command} again to finish. /rollback ${saved.id} returns to the state before it.`;
    const lines = [`The ${about.kind} failed part of the way through:`, ...failures.slice(0, 20), next];
    throw new ConfigError(lines.join("\n"));
  }
  await operation.onFinish();

  const wayBack = { undo: "/redo", redo: "/undo", rollback: `/rollback ${saved.id}` }[about.kind];
  // With --yes nobody has seen the preview, so its two groups and its remarks come now.
  const listed = isConfirmed ? describeGroups(plan) : describeChanges(plan);
  const result = [headings.done, ...(changed ? listed : ["  No file was changed."]), `${wayBack} takes this back.`];
  if (plan.left.size > 0) result.push("These stay as they are:", ...describeLeft(plan));
  return [...result, ...warnings.slice(0, 20), ...(isConfirmed ? [...remarks, NOT_COVERED] : [])].join("\n");
}

/** Takes a checkpoint that holds everything which the plan overwrites or removes, whatever its size. */
async function saveFirst(operation: Operation, plan: Plan, context: CommandContext): Promise<Checkpoint> {
  const { session, store, signal, isConfirmed } = context;
  function nothingChanged(error: Error): never {
    signal.throwIfAborted();
    throw new ConfigError(`Nothing was changed, because the present state could not be saved first. ${error.message}`);
  }

  const { changes, makeFolders: madeFolders, removeFolders: removedFolders } = plan;
  const tracked = new Set(changes.map(({ path }) => path));
  const present = await takeSnapshot({ ...context, copy: "all", tracked }).catch(nothingChanged);
  const changedSince = compare(plan.current, present).changes;
  if (changedSince.some(({ path }) => !isConfirmed || tracked.has(path))) {
    throw new ConfigError("Files changed after the preview, so nothing was rolled back. Try again.");
  }
  // Each file has two copies: the one to bring back, and the one that lets the user go forward again.
  for (const { path, hash } of changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat())) {
    await checkBlob(store.folder, hash).catch(({ message }) => {
      throw new ConfigError(`Nothing was changed, because ${escapeControls(path)} has no good copy. ${message}`);
    });
  }

  const saved = await saveCheckpoint(session, present, operation.about).catch(nothingChanged);
  // We make these changes ourselves, so taking them back needs no question about who made them.
  const known = changes.map(({ path, before, after }) => ({ path, before, after }));
  const log = { ...emptyChangeLog(saved.at), changes: known, madeFolders, removedFolders };
  await operation.onStart(saved, log).catch(nothingChanged);
  return saved;
}
