/** Asks the layers whether a tool call may run now. If one of them throws, the call is denied. */
import { untilAborted } from "./base/abort.ts";
import { messageOf } from "./base/errors.ts";
import type { Call, Layer } from "./layer-hooks.ts";
import type { ToolResult } from "./types/events.ts";
import { perSession } from "./types/session.ts";
import type { Tool } from "./types/tool.ts";

export interface CheckOptions {
  /** Whether the caller can hold a call until a person decides. If not, a call that must wait is denied. */
  canWait?: boolean;
  /** The call has passed `beforeTool` already, so only the `guard` hooks run again. */
  checked?: boolean;
  /** Shared by the calls of one reply. Once one of them waits, the later ones wait behind it. */
  reply?: { isWaiting: boolean };
}

/** The result that says why a call may not run now. Undefined means that it may. */
type Objection = ToolResult | undefined;

const WAITING: ToolResult = { outcome: "waiting", text: "This call is waiting for approval, and has not run." };
const HELD: ToolResult = { outcome: "waiting", text: "This call has not run, because an earlier call is waiting." };
const CANNOT_WAIT: ToolResult = {
  outcome: "denied",
  text: "DENIED: This call needs a person's approval, and it cannot wait for one here, so it did not run.",
};

const lastCheck = perSession(() => ({ done: Promise.resolve<unknown>(undefined) }));

/** We check one call at a time, because a check may ask the user a question. Child agents wait in the same queue. */
export function askGuards(layers: Layer[], tool: Tool, call: Call, options: CheckOptions): Promise<Objection> {
  const { canWait, checked, reply } = options;
  const queue = lastCheck(call.session);
  const verdict = queue.done.then(async () => {
    if (reply?.isWaiting) return HELD;
    const result = await (checked ? askLayers(layers, "guard", call) : check(layers, tool, call));
    if (result !== WAITING) return result;
    if (!canWait) return CANNOT_WAIT;
    if (reply) reply.isWaiting = true;
    return WAITING;
  });
  queue.done = verdict.catch(() => {});
  return untilAborted(call.signal, () => verdict);
}

// #region guards
/** Every `guard` runs before anyone is asked, so a person's approval never overrides a rule. */
async function check(layers: Layer[], tool: Tool, call: Call): Promise<Objection> {
  const denial = await askLayers(layers, "guard", call);
  if (denial) return denial;
  if (!isApproved(call) && needsApproval(tool, call.args)) return WAITING;
  return askLayers(layers, "beforeTool", call);
}

async function askLayers(layers: Layer[], hook: "guard" | "beforeTool", call: Call): Promise<Objection> {
  for (const layer of layers.filter((each) => each[hook])) {
    try {
      const answer = await untilAborted(call.signal, () => layer[hook]?.(call));
      if (!answer) continue;
      if (!("wait" in answer)) return denied(layer, answer.reason);
      if (!isApproved(call)) return WAITING;
    } catch (error) {
      call.signal.throwIfAborted();
      return denied(layer, `The ${layer.name} layer could not check this call: ${messageOf(error)}`);
    }
  }
  return undefined;
}
// #endregion guards

export function needsApproval(tool: Tool, args: Call["args"]): boolean {
  // Anything but a plain "no" counts as "yes", so an async function, which returns a promise, never lets a call pass.
  return Boolean(typeof tool.needsApproval === "function" ? tool.needsApproval(args) : tool.needsApproval);
}

function isApproved(call: Call): boolean {
  return call.approved === true || call.approvedByUser === true;
}

function denied(layer: Layer, reason: string): ToolResult {
  return { outcome: "denied", text: `DENIED: ${reason}`, deniedBy: layer.name };
}
