/**
 * LoopController: do we go on? Step 1 trusts the model to stop. This does not.
 *
 * When a limit is reached the model gets one grace call with no tools, so the user still hears how far it got.
 */
import type { ToolMessage } from "@mini-hermes/core-loop";
import { NO_USAGE, type TurnResult, type Usage } from "../events.ts";
import type { Reply } from "../llm-client/reply.ts";
import type { Session } from "../seam/session.ts";
import { noProgress } from "./progress.ts";
import { NUDGE_AFTER, STOP_AFTER } from "./repeats.ts";

export interface Budget {
  maxSteps: number;
  tokenBudget: number;
}

/** How often a reply that hit the output cap is asked to go on. */
const MAX_CONTINUATIONS = 3;

export class LoopController {
  private turn = noProgress(new AbortController().signal, NO_USAGE);

  constructor(
    private readonly budget: Budget,
    private readonly session: Pick<Session, "note" | "notice">,
    private readonly totalUsage: () => Usage,
  ) {}

  begin(signal: AbortSignal): void {
    this.turn = noProgress(signal, this.totalUsage());
  }

  // #region go-on
  goOn(): boolean {
    const { turn } = this;
    if (turn.signal.aborted) turn.stopReason ??= "interrupted";
    if (turn.stopReason) return false;

    // A limit does not end the turn yet: the next step is the grace call.
    turn.limit = this.limitReached();
    if (turn.limit) this.announceGraceCall(turn.limit);
    return true;
  }

  endStep(reply: Reply): void {
    const { turn } = this;
    turn.steps += 1;
    turn.text = turn.cutOffParts.join("") + reply.text;

    if (reply.end === "interrupted") turn.stopReason = "interrupted";
    else if (this.isGraceCall) turn.stopReason = "budget";
    else if (reply.calls.length) this.watchForRepeats(reply);
    else if (reply.end === "length") this.continueAnswer(reply);
    else turn.stopReason = "done";
  }

  private limitReached(): string | undefined {
    const { maxSteps, tokenBudget } = this.budget;
    const { input, output } = this.usage();
    if (this.turn.steps >= maxSteps) return `the limit of ${maxSteps} step${maxSteps === 1 ? "" : "s"} is reached`;
    if (input + output >= tokenBudget) return `the budget of ${tokenBudget} tokens is spent`;
    if (this.turn.staleSteps >= STOP_AFTER) return "the same calls keep giving the same results";
    return undefined;
  }
  // #endregion go-on

  get isGraceCall(): boolean {
    return this.turn.limit !== undefined;
  }

  saw(result: ToolMessage): void {
    this.turn.results.push(result.content);
  }

  result(): TurnResult {
    const { text, stopReason = "done", steps, limit } = this.turn;
    const silent = stopReason === "budget" && !text.trim();
    return { text: silent ? `Stopped without an answer: ${limit}.` : text, stopReason, steps, usage: this.usage() };
  }

  private announceGraceCall(limit: string): void {
    this.session.notice(`Stopping: ${limit}. Send another message to go on.`);
    this.tellModel(`Stop: ${limit}. Without tools, tell the user what is done and what remains.`);
  }

  private watchForRepeats(reply: Reply): void {
    const { turn } = this;
    turn.cutOffParts = [];
    turn.staleSteps = turn.learnedSomething(reply.calls, turn.results.splice(0)) ? 0 : turn.staleSteps + 1;
    if (turn.staleSteps === NUDGE_AFTER) {
      this.tellModel("You are repeating the same call and getting the same result. Try something else, or answer.");
    }
  }

  /** Half an answer must not pass for a whole one. */
  private continueAnswer(reply: Reply): void {
    if (this.turn.cutOffParts.push(reply.text) <= MAX_CONTINUATIONS) {
      this.tellModel("Your reply hit the output limit. Go on from exactly where it stopped.");
      return;
    }
    this.session.notice("The answer is cut off: it keeps hitting the output limit. Raise maxTokens, or ask for less.");
    this.turn.stopReason = "budget";
  }

  private usage(): Usage {
    const [now, then] = [this.totalUsage(), this.turn.usageAtStart];
    return { input: now.input - then.input, output: now.output - then.output, cached: now.cached - then.cached };
  }

  private tellModel(text: string): void {
    this.session.note({ origin: "loop", text });
  }
}
