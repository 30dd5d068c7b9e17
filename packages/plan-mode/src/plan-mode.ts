/**
 * Step 4: think first, change things afterwards. It comes in two versions, because the comparison is the lesson.
 *
 * Both keep plans as Markdown files and share the state, the commands and the approver. They differ in one thing:
 * what happens when the model writes too early.
 */
import { randomUUID } from "node:crypto";
import { ConfigError, type Layer } from "@mini-hermes/five-module/layer";
import { announce } from "./announce.ts";
import type { Approver } from "./approval.ts";
import { planCommands, planStatus } from "./commands.ts";
import { HARD_RULES, hardParts } from "./hard.ts";
import { SOFT_RULES, softParts } from "./soft.ts";
import { currentPlan, enterPlanMode, updatePlanState } from "./state.ts";

export interface PlanModeOptions {
  /** "soft" asks the model to hold back. "hard" stops it. Default: "hard". */
  mode?: "hard" | "soft";
  /** Start each session in plan mode, new or resumed. A fork goes on as its parent was. Default: false. */
  start?: boolean;
  /** Decides whether the model may leave plan mode. Without one, it may. */
  approver?: Approver;
}

/** A fork or a retry opens a session too, and must not undo an approval. It inherits this mark. */
const STARTED_BY = "plan-mode.startedBy";

export function planMode({ mode = "hard", start = false, approver }: PlanModeOptions = {}): Layer {
  const rules = mode === "soft" ? SOFT_RULES : HARD_RULES;
  const layerId = randomUUID();
  return {
    name: "plan-mode",
    ...(mode === "soft" ? softParts(approver) : hardParts(approver)),
    commands: planCommands,
    status: (session) => planStatus(session, mode),

    open(session) {
      if (mode !== "hard" && mode !== "soft") throw new ConfigError(`Plan mode is "hard" or "soft", not "${mode}".`);
      // Read even if there is nothing to start, so that state from a newer version is refused here.
      currentPlan(session);
      if (!start || session.state.get(STARTED_BY) === layerId) return;
      enterPlanMode(session);
      session.state.set(STARTED_BY, layerId);
    },
    beforeTurn({ session }) {
      if (currentPlan(session)?.waiting) updatePlanState(session, { waiting: false });
      announce(session, rules);
    },
  };
}
