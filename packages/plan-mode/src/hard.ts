/**
 * Step 4, the hard way: while planning, only the plan file may change.
 *
 * The soft version asks the model to hold back. This one does not ask: the state lives in the
 * session, where the model cannot talk its way around it.
 */
import { basename, dirname, join } from "node:path";
import { type Call, type Denial, deny, type Layer, realPath, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { announce } from "./announce.ts";
import { type Approver, requestApproval } from "./approval.ts";
import { currentPlan, enterPlanMode } from "./state.ts";

export const HARD_RULES =
  "You can read, and write only the plan file. Give the plan phases, each with a goal, acceptance conditions " +
  "and a check, then an overall check. Then call exit_plan_mode.";

// #region guard
export function planGuard({ name, effects, command, session }: Call): Denial | undefined {
  if (session.depth > 0 && (name === "enter_plan_mode" || name === "exit_plan_mode")) {
    return deny("Only the main agent enters or leaves plan mode. Report what you found instead.");
  }
  const plan = currentPlan(session);
  if (!plan?.planning) return undefined;
  const next =
    session.depth > 0 ? "Report what you found." : `Write the plan to ${plan.path}, then call exit_plan_mode.`;

  // A tool that does not say what it touches could touch anything, and no command's text proves it harmless.
  if (!effects || command !== undefined) return deny(`Plan mode is on, and ${name} may change things. ${next}`);

  // The file's own name is not resolved, so a link put in its place leads nowhere.
  const planFile = join(realPath(dirname(plan.path)), basename(plan.path));
  const stray = effects.find(({ access, realPath }) => access === "X" || (access === "W" && realPath !== planFile));
  return stray && deny(`Plan mode is on, so ${stray.path} can only be read. ${next}`);
}
// #endregion guard

export function hardParts(approver: Approver | undefined): Pick<Layer, "guard" | "tools"> {
  // Alone, because the verdict on the next call in the same reply depends on these.
  const switches = { parameters: z.object({}), effects: () => [], alone: true };
  const enter = tool({
    ...switches,
    name: "enter_plan_mode",
    description: "Plan before a large or risky change. Until you exit, you can only read and write the plan.",
    run(_, { session }) {
      const { path } = enterPlanMode(session);
      announce(session, HARD_RULES);
      return `Plan mode is on. Write the plan to ${path}, then call exit_plan_mode.`;
    },
  });
  const exit = tool({
    ...switches,
    name: "exit_plan_mode",
    description: "Submit the plan file for approval.",
    async run(_, { session, signal }) {
      const result = await requestApproval(approver, session, signal);
      announce(session, HARD_RULES);
      return result;
    },
  });
  // Both are always offered. A tool list that changed with the mode would empty the provider's prompt cache.
  return { guard: planGuard, tools: [enter, exit] };
}
