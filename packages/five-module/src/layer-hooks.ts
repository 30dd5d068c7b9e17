/**
 * From step 3 on, every capability is a Layer: a plain object that you hand to the agent.
 *
 *     const noShell: Layer = {
 *       name: "no-shell",
 *       guard: (call) => (call.command ? deny("Shell commands are switched off. Use the file tools.") : undefined),
 *     };
 *
 * A layer can add things, restrict things, and act at fixed moments. The loop knows no layer.
 * One layer object may serve many sessions at once, so it keeps what it knows about a session in `session.state`.
 */
import type { Effect } from "@mini-hermes/core-loop";
import type { ToolResult } from "./types/events.ts";
import type { Message } from "./types/messages.ts";
import type { Awaitable, Command, Session, UndoneWork } from "./types/session.ts";
import type { Tool } from "./types/tool.ts";

// #region layer
export interface Layer {
  /** A later layer replaces an earlier one of the same name. */
  name: string;

  // What it adds. Each is read once, when a session opens.
  tools?: Lazy<Tool[]>;
  /** Slash commands, which the user types. */
  commands?: Lazy<Command[]>;
  /** One block of the system prompt. Don't put the date or time in it, or the provider's prompt cache will miss. */
  prompt?(session: Session): Awaitable<string>;

  // What it restricts. If one of these hooks throws, the call does not run, or the file stays hidden.
  /** Decides whether a call may run, without asking anyone. The model reads the denial as the call's result. */
  guard?(call: Call): Denial | undefined;
  /** Runs after every guard has passed, for one call at a time. Ask the user, `wait()` or take a snapshot here. */
  beforeTool?(call: Call): Awaitable<Denial | Wait | undefined>;
  /** Whether a listing may show this file's name, or a search its content. `path` is absolute. */
  visible?(path: string, call: Call, part: "name" | "content"): boolean;
  /** Returns the command to start in place of `argv`, such as the same command inside a sandbox. */
  wrapCommand?(argv: string[], call: Call): string[];

  // When it acts. An error in `open` stops the start. An error in any other hook becomes a notice to the user.
  /** Called when a session is started or resumed. */
  open?(session: Session): Awaitable<void>;
  /** Called before the turn's first model call. To tell the model something, use `turn.session.note`. */
  beforeTurn?(turn: Turn): Awaitable<void>;
  /** Called when a tool has run. Text that it returns is added to the result that the model reads. */
  afterTool?(call: Call, result: ToolResult): Awaitable<string | undefined>;
  /** Called when the model is about to end the turn; `turn.text` is its answer. Returned text sends it back to work. */
  beforeAnswer?(turn: Turn): Awaitable<string | undefined>;
  /** Called once when the turn is over, unless it threw. A turn that waits is not over, and may end in another process. */
  afterTurn?(turn: Turn): Awaitable<void>;
  /** Called when the agent closes, once for each session that it opened. `session.ask` still works. */
  close?(session: Session): Awaitable<void>;
  // #endregion layer

  // Few layers need the rest.
  /** A line or two for `/status`. */
  status?(session: Session): Awaitable<string>;
  /** Folders outside the project that this layer tells the model to read, such as the folder of a skill. */
  readableFolders?(session: Session): string[];
  /** Called before a child agent starts. Text that it returns is a note, which the child reads before its task. */
  beforeChild?(child: Session): Awaitable<string | undefined>;
  /** Called when the user has undone some of the agent's work. */
  afterUndo?(work: UndoneWork, session: Session): Awaitable<void>;
  /** Called when the user has deleted the stored session `id`. `session` is the one that is open now. */
  sessionDeleted?(id: string, session: Session): Awaitable<void>;
}

// #region call
/** A tool call whose arguments are valid. */
export interface Call {
  /** The same id is in the tool events and in `result.waiting`. */
  id: string;
  name: string;
  args: Record<string, unknown>;
  /** The files that it reads, writes or executes. Undefined if the tool does not say, so it could touch anything. */
  effects: ResolvedEffect[] | undefined;
  /** The shell command that it runs, if the tool declares one. */
  command: string | undefined;
  session: Session;
  signal: AbortSignal;
  /** True if the tool starts its command through `wrapCommand`. Any other command runs outside every sandbox. */
  canBeSandboxed?: boolean;
  /** True if the user typed this call, so there is no need to ask for approval. Guards still apply. */
  approvedByUser?: boolean;
  /** True if this call waited, and a person then approved it. Do not ask again. Guards still apply. */
  approved?: boolean;
  /** The change that the call would make, as a unified diff. */
  preview?(): Promise<string | undefined>;
}
// #endregion call

/** `path` is absolute. `realPath` is where it leads once symbolic links are followed, even if no file is there yet. */
export interface ResolvedEffect extends Effect {
  realPath: string;
}

export interface Denial {
  reason: string;
}

/** The model reads `DENIED: <reason>`, so the reason should say what to do instead. */
export function deny(reason: string): Denial {
  return { reason };
}

export interface Wait {
  wait: true;
}

/**
 * Ends the turn with `stopReason: "waiting"`. After `agent.resume` approves the call, every hook sees it again.
 * Where a turn cannot wait, as in a child agent, the call is denied.
 */
export function wait(): Wait {
  return { wait: true };
}

/** One message from the user, and all that follows it. */
export interface Turn {
  session: Session;
  /** The user's own words, with API keys masked. It is empty in a turn that `agent.continue` started. */
  input: string;
  signal: AbortSignal;
  /** The turn's messages so far. A user message with an `origin` is a note, which the user did not type. */
  messages: Message[];
  /** The model's answer. It is empty in `beforeTurn`. */
  text: string;
}

/** A value, or a function that works it out for a session. */
export type Lazy<T> = T | ((session: Session) => Awaitable<T>);
