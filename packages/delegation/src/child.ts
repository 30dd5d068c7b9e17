/** Runs one child agent, and reports whether it finished, failed or was stopped. */
import { oneLine, type Session } from "@mini-hermes/five-module/layer";
import type { Limits } from "./limits.ts";

export interface Outcome {
  state: "done" | "failed" | "stopped";
  text: string;
}

const CHILD_INSTRUCTIONS =
  "You are a child agent, and nobody can answer questions. End with a short summary: only that is read.";
const STOPPED: Outcome = { state: "stopped", text: "Stopped before it finished." };

// #region child
/** Never throws, so that one child's failure cannot lose the work of the others. */
export async function runChild(task: string, parent: Session, limits: Limits, signal: AbortSignal): Promise<Outcome> {
  const mayDelegate = parent.depth + 1 < limits.maxDepth;
  const tools = (name: string): boolean =>
    (name !== "delegate" || mayDelegate) && (limits.tools?.includes(name) ?? true);
  const { maxSteps, tokenBudget } = limits;

  try {
    signal.throwIfAborted();
    if (!parent.spawn) throw new Error("This agent cannot start children.");
    const summary = await parent.spawn(`${task}\n\n${CHILD_INSTRUCTIONS}`, { signal, tools, maxSteps, tokenBudget });
    return signal.aborted ? STOPPED : { state: "done", text: summary.trim() || "(no summary)" };
  } catch (error) {
    if (signal.aborted) return STOPPED;
    return { state: "failed", text: parent.mask(error instanceof Error ? error.message : String(error)) };
  }
}
// #endregion child

/** The start of a task, for a list or a progress line. */
export function shortTitle(task: string): string {
  return oneLine(task, 60);
}
