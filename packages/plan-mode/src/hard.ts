/**
 * Hard plan mode: while the agent is planning, it may change only the plan file.
 *
 * The soft version asks the model to hold back. This version checks every tool call against the session's
 * state, so it works even when the model ignores its instructions.
 */
import { basename, dirname, join } from "node:path";
import { type Call, type Denial, deny, type Layer, realPath, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { type Approver, leavePlanMode, reviewPlan } from "./approval.ts";
import { announceMode, currentPlan, enterPlanMode } from "./state.ts";

export const HARD_INSTRUCTIONS =
  "You can read, and write only the plan file. Give the plan phases, each with a goal, acceptance conditions " +
  "and a check, then an overall check. Then call exit_plan_mode.";

// #region guard
function planGuard({ name, effects, command, session, approvedByUser }: Call): Denial | undefined {
  const plan = currentPlan(session);
  // Plan mode holds back the model. A call that the user typed, such as `!git log`, is not the model's.
  if (!plan?.planning || approvedByUser) return undefined;
  const isChild = session.depth > 0;
  const advice = isChild ? "Report what you found." : `Write the plan to ${plan.path}, then call exit_plan_mode.`;

  // A tool that does not declare its effects could change anything, and so could any shell command.
  if (!effects || command !== undefined) return deny(`Plan mode is on, and ${name} may change things. ${advice}`);

  // We follow links in the folder's path only. If the plan file is itself a link, writing through it is denied.
  const planFile = join(realPath(dirname(plan.path)), basename(plan.path));
  for (const effect of effects) {
    const writesPlan = effect.access === "W" && effect.realPath === planFile;
    if (effect.access === "R" || writesPlan) continue;
    return deny(`Plan mode is on, so ${effect.path} can only be read. ${advice}`);
  }
  return undefined;
}
// #endregion guard

/** A child agent, whose `depth` is over 0, shares its parent's state. It would switch the mode for both of them. */
function childGuard({ name, session }: Call): Denial | undefined {
  if (session.depth === 0 || (name !== "enter_plan_mode" && name !== "exit_plan_mode")) return undefined;
  return deny("Only the main agent enters or leaves plan mode. Report what you found instead.");
}

export function hardPlanMode(approver: Approver | undefined): Pick<Layer, "guard" | "beforeTool" | "tools"> {
  const enter = tool({
    name: "enter_plan_mode",
    description: "Plan before a large or risky change. Until you exit, you can only read and write the plan.",
    parameters: z.object({}),
    effects: () => [],
    // Other calls in the same reply must wait for this one, because the guard's answer depends on the mode.
    alone: true,
    run(_, { session }) {
      const { path } = enterPlanMode(session);
      announceMode(session, HARD_INSTRUCTIONS);
      return `Plan mode is on. Write the plan to ${path}, then call exit_plan_mode.`;
    },
  });

  const exit = tool({
    name: "exit_plan_mode",
    description: "Submit the plan file for approval.",
    parameters: z.object({}),
    effects: () => [],
    alone: true,
    run: (_, { session }) => leavePlanMode(approver, session),
  });

  return {
    // Both tools are always offered. If the tool list changed with the mode, the provider's prompt cache would miss.
    tools: [enter, exit],
    guard: (call) => childGuard(call) ?? planGuard(call),
    beforeTool: (call) => (call.name === exit.name ? reviewPlan(approver, call) : undefined),
  };
}
