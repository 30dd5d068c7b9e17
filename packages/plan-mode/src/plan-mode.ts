/**
 * Step 4: think first, change things afterwards. It comes in two versions, because the comparison is the lesson.
 *
 * Both keep plans as Markdown files and share the state, the commands and the approver. They differ in one thing:
 * what happens when the model writes too early.
 */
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
  /** Enter plan mode whenever a session opens. Default: false. */
  start?: boolean;
  /** Decides whether the model may leave plan mode. Without one, it may. */
  approver?: Approver;
}

export function planMode({ mode = "hard", start = false, approver }: PlanModeOptions = {}): Layer {
  const rules = mode === "soft" ? SOFT_RULES : HARD_RULES;
  return {
    name: "plan-mode",
    ...(mode === "soft" ? softParts(approver) : hardParts(approver)),
    commands: planCommands,
    status: (session) => planStatus(session, mode),

    open(session) {
      if (mode !== "hard" && mode !== "soft") throw new ConfigError(`Plan mode is "hard" or "soft", not "${mode}".`);
      if (!currentPlan(session)?.planning && start) enterPlanMode(session);
    },
    beforeTurn({ session }) {
      if (currentPlan(session)?.waiting) updatePlanState(session, { waiting: false });
      announce(session, rules);
    },
  };
}
