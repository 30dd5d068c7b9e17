/** All that a layer may know of a conversation, and do to it, whichever loop is running it. */
export interface Session {
  /** The same through compression, and in child agents. A fork has a new one. */
  id: string;
  /** Who is talking, when a host serves several people. */
  userId: string | undefined;
  cwd: string;
  /** The project: the nearest ancestor of `cwd` with a `.git`, else `cwd`. */
  root: string;
  /** Where the user's own files are: `MINI_HERMES_HOME`, or `~/.mini-hermes`. */
  home: string;
  /** 0 for the user's conversation, 1 for a child agent, and so on. */
  depth: number;
  /** Its own folder, for plans and oversized results. It may not exist yet. A fork gets a copy. */
  readonly dir: string;
  /** Carried through resume, fork and compression. Children share their parent's. Stored only while it is open. */
  state: State;
  /** Joins history before the next model call. */
  note(note: Note): void;
  /** Whether history holds, or is about to hold, a note of this origin. */
  hasNote(origin: string): boolean;
  /** Tells the person, not the model. */
  notice(text: string): void;
  /** Whether every layer lets this absolute path be seen. For a layer that reads files outside a tool call. */
  visible(path: string, part: "name" | "content"): boolean;
  /** Hides the configured keys. */
  mask(text: string): string;
  /** One model call outside history, with thinking off, counted in usage. Another loop may not offer it. */
  ask?(prompt: string, options?: { signal?: AbortSignal }): Promise<string>;
  /** Runs a task in a child agent under the same layers, and returns its answer. Another loop may not offer it. */
  spawn?(task: string, options?: SpawnOptions): Promise<string>;
}

/** Small JSON values. A change is stored by `set` alone; `undefined` removes the key. */
export interface State {
  get<T>(key: string): T | undefined;
  set(key: string, value: unknown): void;
}

/** Text for the model that the user did not type. */
export interface Note {
  /** Who wrote it, such as "memory" or "skill:tdd". */
  origin: string;
  text: string;
  /** Compression copies it as it is, and never summarises it. */
  pinned?: boolean;
}

export interface SpawnOptions {
  signal?: AbortSignal;
  /** Which of the parent's tools the child gets. Default: all. */
  tools?: string[] | ((name: string) => boolean);
  maxSteps?: number;
  tokenBudget?: number;
}
