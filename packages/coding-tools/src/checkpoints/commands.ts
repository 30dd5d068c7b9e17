/** The commands of the checkpoints layer. `/undo` and `/redo` are in undo.ts, and `/diff` is in diff.ts. */
import { type Command, ConfigError, type Session } from "@mini-hermes/five-module/layer";
import type { CommandContext } from "./ask.ts";
import { describeCheckpoints, describeLeft, NOT_COVERED, titleOf } from "./describe.ts";
import { sessionDiff } from "./diff.ts";
import { goBack } from "./go-back.ts";
import { planRollback } from "./plan.ts";
import { prune } from "./prune.ts";
import { saveCheckpoint, takeSnapshot } from "./snapshot.ts";
import { type ChangeLog, type Checkpoint, storeOf } from "./store.ts";
import { redo, undo } from "./undo.ts";

const YES = /(^|\s)(--yes|-y)(?=\s|$)/;

/** `endTurn` completes the record of a turn that is still open, so that the commands see all of its changes. */
export function checkpointCommands(
  options: Pick<CommandContext, "limits" | "confirm" | "choose">,
  endTurn: (session: Session) => Promise<void>,
): Command[] {
  const { limits } = options;
  function withContext(run: (args: string, context: CommandContext) => Promise<string>): Command["run"] {
    return async (args, { session, signal }) => {
      await endTurn(session);
      const context = { ...options, session, signal, store: storeOf(session), isConfirmed: YES.test(args) };
      return run(args.replace(YES, "").trim(), context);
    };
  }

  return [
    {
      name: "checkpoint",
      usage: "[label]",
      description: "Save the project's files as they are now",
      async run(label, { session, signal }) {
        const snapshot = await takeSnapshot({ session, limits, signal, copy: "covered" });
        const { id } = await saveCheckpoint(session, snapshot, { kind: "manual", label });
        await prune(session, limits);
        return `Saved checkpoint ${id} (files: ${snapshot.files.length}). /rollback ${id} returns to it.\n${NOT_COVERED}`;
      },
    },
    {
      name: "rollback",
      usage: "[number] [--yes]",
      description: "List checkpoints, or restore the whole project to one",
      run: withContext(rollback),
    },
    {
      name: "undo",
      usage: "[--yes] [--skip]",
      description: "Take back the last turn's file changes, or a rollback",
      run: withContext((args, context) => {
        if (args === "" || args === "--skip") return undo(context, args === "--skip");
        throw new ConfigError("/undo takes only --yes or --skip. To go further back, use /rollback.");
      }),
    },
    {
      name: "redo",
      usage: "[--yes] [--skip]",
      description: "Bring back what the last undo overwrote or removed",
      run: withContext((args, context) => {
        if (args === "" || args === "--skip") return redo(context, args === "--skip");
        throw new ConfigError("/redo takes only --yes or --skip. To go to a checkpoint, use /rollback.");
      }),
    },
    {
      name: "diff",
      usage: "[path]",
      description: "Show what this session has changed, new files included",
      run: (path, { session, signal }) => sessionDiff(path.trim(), { session, signal, limits }),
    },
  ];
}

async function rollback(wanted: string, context: CommandContext): Promise<string> {
  const { session, store } = context;
  const all = store.list();
  if (!wanted) return describeCheckpoints(all, session.id, Date.now());
  const to = all.find(({ id }) => String(id) === wanted.replace(/^#/, ""));
  if (!to) throw new ConfigError(`There is no checkpoint "${wanted}". /rollback lists their numbers.`);

  const target = await store.readSnapshot(to);
  const laterTurns = all.filter(({ id, kind }) => id >= to.id && kind === "turn");
  const later = laterTurns.map((turn) => ({ turn, log: store.readLog(turn) }));
  const current = await takeSnapshot({ ...context, copy: "none", tracked: target.files.map(({ path }) => path) });
  const logs = later.map(({ log }) => log);
  const plan = planRollback(current, target, logs);
  if (plan.changes.length === 0) {
    const heading = `Nothing to roll back: no covered file has to change to match checkpoint ${to.id}.`;
    return [heading, ...describeLeft(plan), NOT_COVERED].join("\n");
  }

  // The rollback gets a change log like a turn's, so that `/undo` can take it back.
  const onStart = (saved: Checkpoint, log: ChangeLog): Promise<void> => store.writeLog(saved.id, log);
  async function onFinish(): Promise<void> {
    // The list is newest first, so each session ends up with the start of its oldest turn.
    const sinceBySession = new Map(later.map(({ turn, log }) => [turn.session, log.since]));
    for (const [sessionId, since] of sinceBySession) await session.announceUndo({ sessionId, since });
  }
  const headings = {
    preview: `Going back to checkpoint ${to.id} (${titleOf(to)}) changes these files, whoever edited them:`,
    done: `Rolled back to checkpoint ${to.id}:`,
  };
  const about = { kind: "rollback", label: `to ${to.id}` } as const;
  return goBack({ about, to, plan, headings, remarks: [], onStart, onFinish }, context);
}
