/**
 * The tool calls that wait for a person's decision. They are stored with the session, so they outlive the process.
 *
 * When one call of a reply waits, the calls after it are held too, so that their effects keep the model's order.
 * None of them has a result in history yet.
 */
import { ConfigError } from "@mini-hermes/core-loop";
import { tryParse } from "../base/json.ts";
import { needsApproval } from "../guards.ts";
import { WAITING_CALLS } from "../history/records.ts";
import type { SessionLog } from "../history/session-log.ts";
import { findTool, readArguments } from "../tools/arguments.ts";
import { toolMessage } from "../tools/results.ts";
import type { ToolResult, WaitingCall } from "../types/events.ts";
import { CALL_NEVER_RAN, type Message, type RawCall } from "../types/messages.ts";
import type { Tool } from "../types/tool.ts";

export interface Decision {
  approve: boolean;
  /** Why the call is refused. The model reads it. */
  reason?: string;
}

export interface HeldCall extends RawCall {
  /** A "queued" call needs no decision so far. It is held because an earlier call waits. */
  status: "waiting" | "queued" | "approved" | "refused";
  reason?: string;
}

export class WaitingCalls {
  constructor(
    private readonly log: SessionLog,
    private readonly tools: Tool[],
    private readonly mask: (text: string) => string,
  ) {
    // If the first call is not waiting, the process died while it was resuming. The call before it may have run only
    // in part, so we do not start the calls that were to follow it.
    for (const call of this.held()) {
      if (call.status === "waiting") break;
      log.append(this.finishWithoutRunning(call));
    }
  }

  /** The calls of the last reply that have not started, in the model's order. */
  held(): HeldCall[] {
    return this.log.state.get<HeldCall[]>(WAITING_CALLS) ?? [];
  }

  /** The calls that a person has to decide. */
  list(): WaitingCall[] {
    const undecided = this.held().filter(({ status }) => status === "waiting");
    return undecided.map((call) => this.describe(call));
  }

  // #region hold
  /** Stores a call that must wait, and the calls that follow it in the same reply. */
  hold(first: RawCall, later: RawCall[]): void {
    const held = this.held();
    // While a turn is being resumed, the later calls are in the list already.
    const rest = held.length ? held.slice(1) : later.map((call) => this.toHeld(call, this.statusOf(call)));
    this.save([this.toHeld(first, "waiting"), ...rest]);
  }

  decide(id: string, decision: Decision): void {
    if (typeof decision?.approve !== "boolean") {
      throw new ConfigError("The decision must be { approve: true } or { approve: false, reason }.");
    }
    const held = this.held();
    const call = held.find((each) => each.id === id && each.status === "waiting");
    if (!call) throw this.notWaiting(id);

    call.status = decision.approve ? "approved" : "refused";
    if (decision.reason) call.reason = this.mask(String(decision.reason));
    this.save(held);
    this.log.state.set(spentKey(id), true);
  }
  // #endregion hold

  // #region at-most-once
  /**
   * Called just before a tool starts. A held call leaves the list first, and we wait until that is on disk.
   * If the process then dies, the call has no result and does not wait, so it is reported as interrupted.
   */
  async beforeRun(id: string): Promise<void> {
    if (this.remove(id)) await this.log.writer.flush();
    // This throws if another server has taken the session, and then the tool does not run.
    else await this.log.writer.save();
  }
  // #endregion at-most-once

  isApproved(id: string): boolean {
    return this.held().some((call) => call.id === id && call.status === "approved");
  }

  /** Some providers use an id again once compression has removed it. An old decision must not reach the new call. */
  canHold(id: string): boolean {
    return !this.log.state.get(spentKey(id));
  }

  /** Returns whether the call was in the list. */
  remove(id: string): boolean {
    const held = this.held();
    const call = held.find((each) => each.id === id);
    if (!call) return false;
    this.save(held.filter((each) => each !== call));
    if (call.status === "waiting") this.log.state.set(spentKey(id), true);
    return true;
  }

  /** Takes a call off the list and returns its result: the person's refusal if there is one, or else `text`. */
  finishWithoutRunning(call: HeldCall, text = CALL_NEVER_RAN): Message {
    this.remove(call.id);
    return toolMessage(call.id, call.status === "refused" ? refusal(call) : { outcome: "denied", text });
  }

  /** The arguments as the tool would get them, so that the person sees defaults and repairs too. */
  describe({ id, name, json }: RawCall): WaitingCall {
    try {
      const tool = findTool(this.tools, name);
      return { id, name: tool.name, args: readArguments(tool, json) };
    } catch {
      // The program has changed since the call was stored. If the call is approved, the model gets this error.
      return { id, name, args: { ...(tryParse(json) as object) } };
    }
  }

  /** We cannot ask the layers about a later call yet, because their answer may depend on the calls before it. */
  private statusOf({ id, name, json }: RawCall): HeldCall["status"] {
    try {
      const tool = findTool(this.tools, name);
      return needsApproval(tool, readArguments(tool, json)) && this.canHold(id) ? "waiting" : "queued";
    } catch {
      // The model gets this error when the call's turn comes.
      return "queued";
    }
  }

  private save(calls: HeldCall[]): void {
    this.log.state.set(WAITING_CALLS, calls.length ? calls : undefined);
  }

  private toHeld({ id, name, json }: RawCall, status: HeldCall["status"]): HeldCall {
    return { id, name, json: this.mask(json), status };
  }

  private notWaiting(id: string): ConfigError {
    const what = this.canHold(id)
      ? `No call with the id ${JSON.stringify(id)} is waiting in this session.`
      : `The call ${JSON.stringify(id)} was already approved or refused, so this decision changes nothing.`;
    const ids = this.list().map((call) => call.id);
    const next = ids.length ? `These calls are waiting: ${ids.join(", ")}.` : "Nothing waits. Send a message to go on.";
    return new ConfigError(`${what} ${next}`);
  }
}

export function refusal({ reason }: HeldCall): ToolResult {
  const why = reason ? ` The reason: ${reason}` : "";
  return { outcome: "denied", text: `DENIED: Approval was refused, so this call never ran.${why}` };
}

function spentKey(id: string): string {
  return `decided.${id}`;
}
