/**
 * Checkpoints: a copy of the project from before each turn, and a record of what the turn changed.
 *
 * The whole folder is copied, because nobody knows what a shell command will touch. Git is not used, so the
 * user's index, stash and hooks are not affected, and the folder need not be a repository.
 */
import { type Call, type Layer, perSession, realPath, type Session } from "@mini-hermes/five-module/layer";
import { runningJobs } from "../jobs/job.ts";
import { isInside } from "../paths.ts";
import type { Choose, Confirm } from "./ask.ts";
import { checkpointCommands } from "./commands.ts";
import { forgetSession } from "./prune.ts";
import { TurnRecorder } from "./recorder.ts";
import { type Limits, storeOf } from "./store.ts";

export interface CheckpointsOptions extends Partial<Limits> {
  /** Shows the user what an undo, a redo or a rollback will change, and asks. Without it, they need `--yes`. */
  confirm?: Confirm;
  /** Asks which of the files that changed during a command to undo. Without it, they are treated as with `--yes`. */
  choose?: Choose;
}

interface Watch {
  call: Call;
  recorder: TurnRecorder;
  earlierJobs: Set<Promise<void>>;
}

interface SessionState {
  /** Set while a turn is running. */
  recorder?: TurnRecorder;
  /** Resolves when the last turn's record is complete. After an interrupt, the agent does not wait for that. */
  recorded?: Promise<void>;
  /** Why the last checkpoint failed. The user is told once for each cause. */
  failure?: string;
}

export function checkpoints(options: CheckpointsOptions = {}): Layer {
  const { keep = 30, maxAgeDays = 14, maxFiles = 20_000, maxBytes = 200e6, maxFileBytes = 5e6 } = options;
  const limits = { keep, maxAgeDays, maxFiles, maxBytes, maxFileBytes };
  const stateOf = perSession((): SessionState => ({}));
  // Another loop may check a call and run it as two objects, so we go by its id. Child agents can repeat ids.
  const watched = new WeakMap<Session, Map<string, Watch>>();

  async function beforeTool(call: Call): Promise<undefined> {
    // A command that the user typed is the user's own work, and `/undo` leaves that alone.
    if (call.approvedByUser || !mayChangeProject(call)) return;
    const recorder = recorderFor(call);
    const watch = { call, recorder, earlierJobs: new Set(runningJobs(call.session)) };
    watched.set(call.session, new Map(watched.get(call.session)).set(call.id, watch));
    await recorder.begin(call);
  }

  async function afterTool(call: Call, { outcome }: { outcome: string }): Promise<undefined> {
    const watch = watched.get(call.session)?.get(call.id);
    watched.get(call.session)?.delete(call.id);
    const outside = outcome === "ok" && !call.approvedByUser ? pathsOutsideProject(call) : [];
    if (outside.length > 0) await (watch?.recorder ?? recorderFor(call)).wroteOutside(outside);
    if (!watch) return;

    const stopWatching = (): Promise<void> => watch.recorder.end(watch.call);
    const newJobs = [...runningJobs(call.session)].filter((job) => !watch.earlierJobs.has(job));
    // A job goes on after its call has returned, so we watch until it ends, or until the turn does.
    const isInTurn = stateOf(call.session).recorder === watch.recorder;
    if (newJobs.length > 0 && isInTurn) void Promise.all(newJobs).then(stopWatching);
    else await stopWatching();
  }

  /** A call outside a turn, such as one from `agent.callTool`, is recorded as a turn of its own. */
  function recorderFor(call: Call): TurnRecorder {
    return stateOf(call.session).recorder ?? newRecorder(call.session, call.command ?? call.name);
  }

  function newRecorder(session: Session, label: string): TurnRecorder {
    const state = stateOf(session);
    return new TurnRecorder(session, label, limits, (failure) => {
      if (failure && failure !== state.failure) session.notice(`No checkpoint, so no /undo. ${failure}`);
      state.failure = failure;
    });
  }

  async function endTurn(session: Session): Promise<void> {
    const state = stateOf(session);
    state.recorded = state.recorder?.end() ?? state.recorded;
    state.recorder = undefined;
    await state.recorded;
  }

  return {
    name: "checkpoints",
    commands: checkpointCommands({ ...options, limits }, endTurn),
    beforeTool,
    afterTool,
    async beforeTurn({ session, input }) {
      await endTurn(session);
      stateOf(session).recorder = newRecorder(session, input);
    },
    afterTurn: ({ session }) => endTurn(session),
    status(session) {
      const { failure } = stateOf(session);
      if (failure) return `Checkpoints: not being taken. ${failure}`;
      return `Checkpoints: ${storeOf(session).list().length || "none"} for this project`;
    },
    sessionDeleted: (id, { home, userId }) => forgetSession(home, id, userId),
    close: endTurn,
  };
}

function mayChangeProject({ effects, session }: Call): boolean {
  if (!session.hasProject) return false;
  if (!effects) return true;
  return effects.some(({ access, realPath: path }) => {
    if (access !== "W") return access === "X";
    return isInside(path, realPath(session.root)) && !isInside(path, realPath(session.dir));
  });
}

/** The agent's own files, such as a plan, do not count. */
function pathsOutsideProject({ effects = [], session }: Call): string[] {
  const written = effects.filter(({ access }) => access === "W").map((effect) => effect.realPath);
  return written.filter((path) => ![session.root, session.dir].some((folder) => isInside(path, realPath(folder))));
}
