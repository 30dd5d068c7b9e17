/** Builds the Session that layers and tools are given. Our own agent and `mountLayers` both use this. */
import { randomUUID } from "node:crypto";
import { type Folders, locateProject, temporaryFolder } from "../base/folders.ts";
import { createSecrets, type Secrets } from "../base/secrets.ts";
import type { Layer } from "../layer-hooks.ts";
import type { Emit } from "../types/events.ts";
import type { Session } from "../types/session.ts";
import { createState } from "../types/state.ts";
import { isVisible, runHook } from "./run-hooks.ts";

type GivenAsIs =
  "id" | "userId" | "hasProject" | "cwd" | "home" | "depth" | "state" | "note" | "hasNote" | "ask" | "spawn";

export interface SessionOptions extends Partial<Pick<Session, GivenAsIs>> {
  /** Give this when the folders are already known. Otherwise they are found from `cwd` and `home`. */
  folders?: Folders;
  /** Returns the session's own folder. It is a function because a temporary folder is only made when it is needed. */
  dir?(): string;
  layers?: Layer[];
  secrets?: Secrets;
  onEvent?: Emit;
}

const NEVER_ABORTED = new AbortController().signal;
/** `session.visible` is asked outside any call, so nothing that the user has allowed for one call applies. */
const NO_CALL = { id: "", name: "", args: {}, effects: [], command: undefined };

export function createSession(options: SessionOptions = {}): Session {
  const { layers = [], secrets = createSecrets(), dir = temporaryFolder().path, ask, onEvent } = options;
  const { mask } = secrets;

  const session: Session = {
    ...(options.folders ?? locateProject(options)),
    id: options.id ?? randomUUID(),
    userId: options.userId,
    hasProject: options.hasProject ?? hasProject(options),
    depth: options.depth ?? 0,
    get dir() {
      return dir();
    },
    state: options.state ?? createState(),
    note(note) {
      options.note?.({ ...note, text: mask(note.text) });
      if (note.wake) onEvent?.({ type: "note_waiting", origin: note.origin });
    },
    hasNote: options.hasNote ?? (() => false),
    notice: (text) => onEvent?.({ type: "notice", text: mask(text) }),
    visible: (path, part) => isVisible(layers, path, { ...NO_CALL, session, signal: NEVER_ABORTED }, part),
    mask,
    ask: ask && ((prompt, askOptions) => ask(mask(prompt), askOptions)),
    spawn: options.spawn,
    readableFolders: () => layers.flatMap((layer) => layer.readableFolders?.(session) ?? []),
    async announceUndo(work) {
      await runHook(layers, (layer) => layer.afterUndo?.(work, session), session);
    },
  };
  return session;
}

/** For another person, the folder that the server happens to run in is not a project. */
export function hasProject({ userId, cwd }: { userId?: string; cwd?: string }): boolean {
  return userId === undefined || cwd !== undefined;
}
