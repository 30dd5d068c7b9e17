/** The shape of the CLI's own slash commands. A layer's commands live in the layer. */
import type { TurnResult } from "@mini-hermes/five-module";
import type { App } from "../app.ts";

export interface CliCommand {
  /** Without the slash. The first is its name, the others are aliases. */
  names: string[];
  usage?: string;
  description: string;
  /**
   * Typed during a turn, it runs beside that turn, or waits for it. Default: it interrupts the turn.
   * `last` also stops a command that is running, and drops those that wait.
   */
  inTurn?: "beside" | "after" | "last";
  /** Its arguments may be a task for the model, so piped text can go with them. */
  isFromLayer?: boolean;
  run(args: string, app: App, signal: AbortSignal): Promise<string | Outcome> | string | Outcome;
}

/** What came of a line of input. */
export interface Outcome {
  /** A turn ran. Its events have shown it already. */
  turn?: TurnResult;
  text?: string;
  /** A tool that was called directly failed, and `text` says why. */
  failed?: boolean;
  /** What the REPL does next: leave, wipe the screen, or show the session that is now open. */
  next?: "exit" | "clear" | "recap";
}
