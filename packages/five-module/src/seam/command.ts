/** A slash command that a layer offers, for whichever front end. */
import type { Session } from "./session.ts";

export interface Command {
  /** Without the slash. */
  name: string;
  /** Its arguments as help shows them, such as `<path>`. */
  usage?: string;
  description: string;
  run(args: string, context: { session: Session; signal: AbortSignal }): Answer | Promise<Answer>;
}

type Answer = string | CommandResult;

export interface CommandResult {
  /** Shown to the person. */
  text?: string;
  /** The front end starts a turn with this. */
  prompt?: string;
}
