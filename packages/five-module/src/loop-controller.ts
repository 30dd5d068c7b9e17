/**
 * LoopController: should the loop continue? Step 1 trusts the model to stop. This module sets three limits: on model
 * calls, on tokens, and on repeating the same tool call.
 *
 * When a limit is reached, the model gets one last call with no tools, so the user still hears how far it got.
 */
import { createHash } from "node:crypto";
import type { Spending } from "./history/records.ts";
import { addUsage, type Emit, NO_USAGE, type TurnResult } from "./types/events.ts";
import type { Message, Note, Reply } from "./types/messages.ts";

export interface LoopControllerOptions {
  /** Model calls in one turn, not counting the last call after a limit. Default: 90. */
  maxSteps?: number;
  /** Tokens in and out in one turn. Default: no limit. */
  tokenBudget?: number;
  /** Starts to count tokens and cost, including side calls such as summaries. Without it, we count only the replies. */
  startMeter?(): () => Spending;
  onEvent?: Emit;
}

/** The first call is not a repeat. So the third identical call gets a warning, and the fifth ends the turn. */
const REPEATS_BEFORE_WARNING = 2;
const MAX_REPEATS = 4;
/** How many times we ask the model to continue an answer that hit its output limit. */
const MAX_CONTINUATIONS = 3;

/** What the controller keeps track of during one turn. */
class Progress {
  /** Model calls so far. The options and the result call them "steps". */
  steps = 0;
  usage = NO_USAGE;
  text = "";
  /** The earlier parts of an answer that hit the output limit. */
  cutOffParts: string[] = [];
  /** A hash of each tool call together with its result. */
  seen = new Set<string>();
  /** How many replies in a row have added nothing to `seen`. */
  repeats = 0;
  notes: Note[] = [];
  /** The limit that was reached, in words. */
  limit?: string;
  stopReason?: TurnResult["stopReason"];

  constructor(
    readonly signal?: AbortSignal,
    readonly readMeter?: () => Spending,
    readonly maxSteps = 90,
  ) {}
}

export class LoopController {
  private turn = new Progress();
  private nextMaxSteps: number | undefined;

  constructor(private readonly options: LoopControllerOptions = {}) {}

  begin(signal: AbortSignal): void {
    this.turn = new Progress(signal, this.options.startMeter?.(), this.nextMaxSteps ?? this.options.maxSteps);
    this.nextMaxSteps = undefined;
  }

  /** Gives the next turn its own limit on model calls. */
  limitNextTurn(maxSteps: number | undefined): void {
    this.nextMaxSteps = maxSteps;
  }

  // #region should-continue
  shouldContinue(): boolean {
    const { turn } = this;
    if (turn.signal?.aborted) turn.stopReason ??= "interrupted";
    if (turn.stopReason) return false;

    // A limit does not end the turn yet. It makes the next model call the last one.
    turn.limit = this.limitReached();
    if (turn.limit) {
      this.tellUser(`Stopping: ${turn.limit}. Send another message to go on.`);
      this.tellModel(`Stop: ${turn.limit}. Without tools, tell the user what is done and what remains.`);
    }
    return true;
  }

  private limitReached(): string | undefined {
    const { maxSteps } = this.turn;
    const { tokenBudget = Number.POSITIVE_INFINITY } = this.options;
    const { input, output } = this.spent().usage;
    if (this.turn.steps >= maxSteps) return `the limit of ${maxSteps} step${maxSteps === 1 ? "" : "s"} is reached`;
    if (input + output >= tokenBudget) return `the budget of ${tokenBudget} tokens is spent`;
    if (this.turn.repeats >= MAX_REPEATS) return "the same calls keep giving the same results";
    return undefined;
  }
  // #endregion should-continue

  get isLastCall(): boolean {
    return this.turn.limit !== undefined;
  }

  /** Returns the notes that the model should read before its next call, and empties the list. */
  takeNotes(): Note[] {
    return this.turn.notes.splice(0);
  }

  // #region end-step
  /** Counts one model call. If the model has finished its work, this returns its answer. */
  endStep(reply: Reply, results: Message[]): string | undefined {
    const { turn } = this;
    turn.steps += 1;
    turn.usage = addUsage(turn.usage, reply.usage ?? NO_USAGE);
    turn.text = turn.cutOffParts.join("") + reply.text;

    if (reply.end === "interrupted") turn.stopReason = "interrupted";
    else if (this.isLastCall) turn.stopReason = "budget";
    else if (reply.calls.length > 0) this.watchForRepeats(reply, results);
    else if (reply.end === "length") this.continueCutOffAnswer(reply);
    else turn.stopReason = "done";

    return turn.stopReason === "done" ? turn.text : undefined;
  }
  // #endregion end-step

  /** If there are objections to the answer, the turn continues. The limits still apply. */
  sendBackToWork(objections: Note[]): void {
    if (objections.length === 0) return;
    this.turn.notes.push(...objections);
    this.turn.cutOffParts = [];
    this.turn.stopReason = undefined;
  }

  result(): TurnResult {
    const { stopReason = "done", steps, limit } = this.turn;
    let { text } = this.turn;
    if (stopReason === "budget" && !text.trim()) text = `Stopped without an answer: ${limit}.`;
    return { text, stopReason, steps, ...this.spent() };
  }

  // #region repeats
  /** A call only counts as a repeat if its result is the same too. Running the tests again after an edit is fine. */
  private watchForRepeats(reply: Reply, results: Message[]): void {
    const { turn } = this;
    turn.cutOffParts = [];
    const seenBefore = turn.seen.size;
    for (const [index, call] of reply.calls.entries()) {
      const callAndResult = `${call.name}\0${call.json}\0${results[index]?.content}`;
      turn.seen.add(createHash("sha1").update(callAndResult).digest("base64"));
    }
    const sawSomethingNew = turn.seen.size > seenBefore;
    turn.repeats = sawSomethingNew ? 0 : turn.repeats + 1;
    if (turn.repeats === REPEATS_BEFORE_WARNING) {
      this.tellModel("You are repeating the same call and getting the same result. Try something else, or answer.");
    }
  }
  // #endregion repeats

  private continueCutOffAnswer(reply: Reply): void {
    this.turn.cutOffParts.push(reply.text);
    if (this.turn.cutOffParts.length <= MAX_CONTINUATIONS) {
      this.tellModel("Your reply hit the output limit. Go on from exactly where it stopped.");
      return;
    }
    this.tellUser("The answer is cut off: it keeps hitting the output limit. Raise maxTokens, or ask for less.");
    this.turn.stopReason = "budget";
  }

  private spent(): Spending {
    return this.turn.readMeter?.() ?? { usage: this.turn.usage };
  }

  private tellModel(text: string): void {
    this.turn.notes.push({ origin: "loop", text });
  }

  private tellUser(text: string): void {
    this.options.onEvent?.({ type: "notice", text });
  }
}
