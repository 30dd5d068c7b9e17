// #from budget
/** LoopController decides when to stop. Without it, a confused model could call tools, and spend money, forever. */
import { setMaxListeners } from "node:events";
import type { Message } from "./messages.ts";

export class LoopController {
  private callsMade = 0;
  // #from conversation
  /** Aborted when the user interrupts the current turn. */
  signal = new AbortController().signal;
  // #end
  // #from typed-answer
  /** A tool can end the turn without another model call. */
  turnHasEnded = false;
  // #end

  /** If we simply stopped, the user would get no answer and would not know how far the work got. */
  readonly lastCallMessage: Message = {
    role: "user",
    content: "You cannot use any more tools in this turn. Say what you have done, and what is left to do.",
  };

  constructor(private maxCalls: number) {}

  // #from conversation
  /** Each turn gets the whole budget. */
  startTurn(signal: AbortSignal): void {
    this.callsMade = 0;
    this.signal = signal;
    this.turnHasEnded = false; // #from typed-answer
    // Every request of the turn listens to the signal, and Node would print a warning after ten.
    setMaxListeners(Infinity, signal);
  }
  // #end

  /** Counts one model call against the budget. Returns false when the budget is spent. */
  allowModelCall(): boolean {
    this.callsMade += 1;
    return this.callsMade <= this.maxCalls;
  }
}
