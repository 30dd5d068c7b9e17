/**
 * Step 4: the agent writes a plan first, and changes things only afterwards.
 *
 * There are two versions, so that you can compare asking a model (soft.ts) with enforcing a rule (hard.ts).
 * They share the state, the commands and the approver. They differ in what happens when the model writes too early.
 */
import { randomUUID } from "node:crypto";
import { ConfigError, type Layer, type Session } from "@mini-hermes/five-module/layer";
import type { Approver } from "./approval.ts";
import { planCommand, runCommand } from "./commands/commands.ts";
import { HARD_INSTRUCTIONS, hardPlanMode } from "./hard.ts";
import { SOFT_INSTRUCTIONS, softPlanMode } from "./soft.ts";
import { announceMode, currentPlan, enterPlanMode, updatePlanState } from "./state.ts";

export interface PlanModeOptions {
  /** "soft" asks the model not to change anything while it plans. "hard" stops it. Default: "hard". */
  mode?: "hard" | "soft";
  /** Start each new or resumed session in plan mode. A fork keeps its parent's mode. Default: false. */
  start?: boolean;
  /** Decides whether the model may leave plan mode. Without one, the model may leave at any time. */
  approver?: Approver;
}

const STARTED_BY_KEY = "plan-mode.startedBy";
const IN_TURN_KEY = "plan-mode.inTurn";
const CHILD_NOTE = "Plan mode is on. You can read, but change nothing. Report what you found.";

// #region layer
export function planMode({ mode = "hard", start = false, approver }: PlanModeOptions = {}): Layer {
  const instructions = mode === "soft" ? SOFT_INSTRUCTIONS : HARD_INSTRUCTIONS;
  // Each run of the program creates the layer again, so each run has its own id.
  const layerId = randomUUID();

  /** A fork or a retry keeps its parent's mode. Its state is a copy of the parent's, so it already holds `layerId`. */
  function startOnce(session: Session): void {
    if (!start || session.state.get(STARTED_BY_KEY) === layerId) return;
    enterPlanMode(session);
    session.state.set(STARTED_BY_KEY, layerId);
  }

  return {
    name: "plan-mode",
    ...(mode === "soft" ? softPlanMode(approver) : hardPlanMode(approver)),
    commands: [planCommand, runCommand],
    status(session) {
      const plan = currentPlan(session);
      const status = `Plan mode (${mode}): ${plan?.planning ? "on" : "off"}`;
      return plan ? `${status}, plan file ${plan.path}` : status;
    },

    open(session) {
      if (mode !== "hard" && mode !== "soft") throw new ConfigError(`Plan mode is "hard" or "soft", not "${mode}".`);
      // This throws if a newer version of the package stored the state, so the problem shows at the start.
      currentPlan(session);
      // A turn that waits keeps its mode when another process resumes it.
      if (!session.state.get(IN_TURN_KEY)) startOnce(session);
    },

    beforeTurn({ session }) {
      startOnce(session);
      if (start) session.state.set(IN_TURN_KEY, true);
      announceMode(session, instructions);
    },

    // A child agent has its own history, so it has not read the note that announced the mode.
    beforeChild: (child) => (currentPlan(child)?.planning ? CHILD_NOTE : undefined),

    afterTurn({ session }) {
      session.state.set(IN_TURN_KEY, undefined);
      if (currentPlan(session)?.waiting) updatePlanState(session, { waiting: false });
    },
  };
}
// #endregion layer
