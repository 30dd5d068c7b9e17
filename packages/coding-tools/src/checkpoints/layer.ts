/**
 * Checkpoints: a copy of the project, taken before the first call of a turn that may change it.
 *
 * The whole folder is copied, since nobody knows what a shell command will touch. Git plays no part, so the
 * user's index, stash and hooks stay out of it, and the folder need not be a repository.
 */
import { type Call, type Layer, realPath, type Session } from "@mini-hermes/five-module/layer";
import { isInside } from "../paths.ts";
import { sessionKey } from "../session-key.ts";
import { checkpointCommands } from "./commands.ts";
import { DEFAULT_LIMITS, type Limits } from "./limits.ts";
import { forgetSession, prune } from "./prune.ts";
import type { Confirm } from "./rollback.ts";
import { saveCheckpoint, takeSnapshot } from "./snapshot.ts";
import { listCheckpoints, storeOf } from "./store.ts";

export interface CheckpointsOptions extends Partial<Limits> {
  /** Shows the user what a rollback will change, and asks. Without it, a rollback needs `--yes` after it. */
  confirm?: Confirm;
}

export function checkpoints({ confirm, ...given }: CheckpointsOptions = {}): Layer {
  const limits = { ...DEFAULT_LIMITS, ...Object.fromEntries(Object.entries(given).filter(([, n]) => n !== undefined)) };
  const turns = new Map<string, { input?: string; saved?: Promise<void> }>();
  const failures = new Map<string, string>();

  // #region before-tool
  async function beforeTool(call: Call): Promise<undefined> {
    if (!mayChangeProject(call)) return;
    const turn = turns.get(sessionKey(call.session)) ?? {};
    turns.set(sessionKey(call.session), turn);
    // Children wait for the same promise, so none of them writes while the copy is being made.
    turn.saved ??= save(call.session, turn.input ?? call.name, call.signal).catch((error) => {
      turn.saved = undefined;
      throw error;
    });
    await turn.saved;
  }
  // #endregion before-tool

  /** A checkpoint is not a guard: when it fails, the user is told and the work goes on. */
  async function save(session: Session, label: string, signal: AbortSignal): Promise<void> {
    try {
      await saveCheckpoint(session, await takeSnapshot(session, limits, signal), { kind: "turn", label });
      failures.delete(sessionKey(session));
    } catch (error) {
      signal.throwIfAborted();
      const { message } = error as Error;
      if (failures.get(sessionKey(session)) !== message) session.notice(`No checkpoint, so no /undo. ${message}`);
      failures.set(sessionKey(session), message);
      return;
    }
    await prune(storeOf(session), limits).catch((error) => session.notice(`Old checkpoints stay: ${error.message}`));
  }

  // After a turn or a rollback, the next change (a background agent's, say) gets a checkpoint of its own.
  const startAfresh = (session: Session): void => void turns.delete(sessionKey(session));

  return {
    name: "checkpoints",
    commands: checkpointCommands(limits, confirm, startAfresh),
    beforeTool,
    beforeTurn: ({ session, input }) => void turns.set(sessionKey(session), { input }),
    afterTurn: ({ session }) => startAfresh(session),
    async status(session) {
      const failure = failures.get(sessionKey(session));
      if (failure) return `Checkpoints: not being taken. ${failure}`;
      return `Checkpoints: ${(await listCheckpoints(storeOf(session))).length || "none"} for this project`;
    },
    sessionDeleted: (id, { home, userId }) => forgetSession(home, id, userId),
    close(session) {
      startAfresh(session);
      failures.delete(sessionKey(session));
    },
  };
}

function mayChangeProject({ effects, session }: Call): boolean {
  if (!effects) return true;
  return effects.some(({ access, realPath: path }) => {
    if (access !== "W") return access === "X";
    return isInside(path, realPath(session.root)) && !isInside(path, realPath(session.dir));
  });
}
