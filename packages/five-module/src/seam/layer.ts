/**
 * The seam. From step 3 on, every capability is a Layer: a plain object handed to the agent.
 *
 *     const readOnly: Layer = {
 *       name: "read-only",
 *       guard: ({ effects }) => (effects?.every(({ access }) => access === "R") ? undefined : deny("Only read.")),
 *     };
 *
 * A layer adds things, restricts things, or acts at fixed moments. The loop knows no layer, and no layer
 * knows another. One layer object may serve many sessions at once, so what it must remember about one
 * of them belongs in `session.state`.
 */
import type { Effect } from "@mini-hermes/core-loop";
import type { Message } from "../messages.ts";
import type { Command } from "./command.ts";
import type { Session } from "./session.ts";
import type { Tool } from "./tool.ts";

// #region layer
export interface Layer {
  /** A later layer replaces an earlier one of the same name. */
  name: string;

  // What it adds. Each is read once, when a session opens, so that requests keep the same start.
  tools?: Lazy<Tool[]>;
  commands?: Lazy<Command[]>;
  /** One block of the system prompt. It must hold no clock. */
  prompt?(session: Session): Awaitable<string>;

  // What it restricts. A hook that throws denies.
  /** A pure verdict, given just before the call would run. A denial goes back to the model. */
  guard?(call: Call): Denial | undefined;
  /** After every guard has passed, one call at a time: ask the user, take a snapshot. */
  beforeTool?(call: Call): Awaitable<Denial | undefined>;
  /** Filters what a listing or a search shows. `path` is absolute. */
  visible?(path: string, call: Call, part: "name" | "content"): boolean;
  /** Confines the shell. */
  wrapCommand?(argv: string[], call: Call): string[];

  // When it acts. An error in `open` stops the start; in the others it becomes a notice.
  open?(session: Session): Awaitable<void>;
  beforeTurn?(turn: Turn): Awaitable<void>;
  afterTurn?(turn: Turn): Awaitable<void>;
  /** A line or two for `/status`. */
  status?(session: Session): Awaitable<string>;
  /** `session` is the open one, from which the user asked. */
  sessionDeleted?(id: string, session: Session): Awaitable<void>;
  /** When the agent closes: once for each session that it opened. `session.ask` still works. */
  close?(session: Session): Awaitable<void>;
}
// #endregion layer

/** A tool call whose arguments are valid, and which has not run yet. */
export interface Call {
  name: string;
  args: Record<string, unknown>;
  /** Undefined when the tool does not declare them: it could touch anything. */
  effects: ResolvedEffect[] | undefined;
  /** The shell command that it runs, if the tool declares one. */
  command: string | undefined;
  session: Session;
  signal: AbortSignal;
}

/** `path` is absolute. `realPath` has its links followed too, even if the file does not exist yet. */
export interface ResolvedEffect extends Effect {
  realPath: string;
}

export interface Denial {
  reason: string;
}

/** The model reads `DENIED: <reason>`, so say what to do instead. */
export function deny(reason: string): Denial {
  return { reason };
}

/** One user message and all that follows it. */
export interface Turn {
  session: Session;
  /** The user's own words, with keys masked. */
  input: string;
  signal: AbortSignal;
  /** In `afterTurn`: the turn's messages, from the user's on. One with an `origin` is not the user's. */
  messages: Message[];
  /** In `afterTurn`: the answer. */
  text: string;
}

export type Awaitable<T> = T | Promise<T>;
export type Lazy<T> = T | ((session: Session) => Awaitable<T>);
