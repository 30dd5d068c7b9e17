/** Everything that a layer may know about a conversation and do to it, in our loop or in another one. */
import type { Note } from "./messages.ts";
import type { State } from "./state.ts";

// #region session
export interface Session {
  /** It stays the same through compression, and in child agents. A fork has a new one. */
  id: string;
  /** Who is talking, if that is not the machine's owner. Give such a user nothing from the home folder. */
  userId: string | undefined;
  /** False if there is a `userId` and no `cwd` was given. `cwd` and `root` are then the server's own, so ignore them. */
  hasProject: boolean;
  cwd: string;
  /** The project: the nearest folder at or above `cwd` that has a `.git`, or else `cwd`. */
  root: string;
  /** Where the user's own files are: `MINI_HERMES_HOME`, or `~/.mini-hermes`. */
  home: string;
  /** 0 for the user's conversation, 1 for a child agent, and so on. */
  depth: number;
  /** The session's own folder, for plans and oversized results. It may not exist yet. A fork gets a copy. */
  readonly dir: string;
  /** It survives resume, fork and compression. Child agents share their parent's. */
  state: State;
  /** Adds text for the model. It joins history before the next model call. */
  note(note: Note): void;
  /** Whether history holds, or is about to hold, a note of this origin. */
  hasNote(origin: string): boolean;
  /** Shows text to the user. The model does not see it. */
  notice(text: string): void;
  /** Whether every layer lets this absolute path be seen. Ask before you read a file outside a tool call. */
  visible(path: string, part: "name" | "content"): boolean;
  /** Hides the API keys in a text. */
  mask(text: string): string;
  /** Makes one model call outside history, with thinking switched off. Another loop may not offer this. */
  ask?(prompt: string, options?: { signal?: AbortSignal }): Promise<string>;
  /** Runs a task in a child agent under the same layers, and returns its answer. Another loop may not offer this. */
  spawn?(task: string, options?: SpawnOptions): Promise<string>;
  /** The `readableFolders` of all the layers. */
  readableFolders(): string[];
  /** Calls every layer's `afterUndo`. */
  announceUndo(work: UndoneWork): Promise<void>;
}
// #endregion session

export interface SpawnOptions {
  signal?: AbortSignal;
  /** Which of the parent's tools the child gets. Default: all. */
  tools?: string[] | ((name: string) => boolean);
  maxSteps?: number;
  tokenBudget?: number;
}

/** What the agent did in one session between two times, in milliseconds since 1970. `until` defaults to now. */
export interface UndoneWork {
  sessionId: string;
  since: number;
  until?: number;
}

/** A slash command that a layer offers. Any front end can list it and run it. */
export interface Command {
  /** Without the slash. */
  name: string;
  /** Its arguments as help shows them, such as `<path>`. */
  usage?: string;
  description: string;
  /** The command works and can be completed, but the help leaves it out. Use this for one of many similar commands. */
  unlisted?: boolean;
  /** To refuse bad arguments, throw a `ConfigError`. */
  run(args: string, context: { session: Session; signal: AbortSignal }): Awaitable<string | CommandResult>;
}

export interface CommandResult {
  /** Shown to the user. */
  text?: string;
  /** The front end starts a turn with this. */
  prompt?: string;
}

export type Awaitable<T> = T | Promise<T>;

/**
 * Keeps one value for each open session, for things that are not JSON or need not be stored, such as a cache.
 * `create` runs the first time that a session asks. Child agents get their parent's value.
 *
 *     const filesRead = perSession(() => new Set<string>());
 *     filesRead(call.session).add(path);
 */
export function perSession<T>(create: (session: Session) => T): (session: Session) => T {
  // A session shares its State object with its children and with nobody else. Ids are not unique across users.
  const values = new WeakMap<State, T>();
  return (session) => {
    if (!values.has(session.state)) values.set(session.state, create(session));
    return values.get(session.state) as T;
  };
}
