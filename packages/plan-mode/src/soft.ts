/**
 * Soft plan mode: the system prompt asks the model to plan first, and a tool's schema says what a plan contains.
 *
 * This is cheap and often enough, but it is only a request. Nothing here stops a model that ignores it.
 */
import { deny, type Layer, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { type Approver, leavePlanMode, reviewPlan, wasApprovedLater } from "./approval.ts";
import { currentPlan, enterPlanMode, savePlan, updatePlanState } from "./state.ts";

export const SOFT_INSTRUCTIONS = "Change nothing yet. Read what you need, then call plan.";

const text = z.string().trim().min(1);
const phaseSchema = z.object({ goal: text, acceptance: z.array(text).min(1), check: text });
const planSchema = z.object({
  title: text,
  phases: z.array(phaseSchema).min(1),
  check: text.describe("How to verify the whole task"),
});

// #region soft
const PROMPT = `Before a task of several steps, read what you need and call plan. Change nothing until then.
Work one phase at a time, and run its check before the next. Finish with the overall check.`;

export function softPlanMode(approver: Approver | undefined): Pick<Layer, "prompt" | "tools" | "beforeTool"> {
  const planTool = tool({
    name: "plan",
    description: "Save a plan. Each phase has a goal, acceptance conditions, and a check such as a command to run.",
    parameters: planSchema,
    effects: () => [],
    alone: true,
    async run(plan, { session }) {
      if (currentPlan(session)?.planning) return leavePlanMode(approver, session);
      // The user did not ask for a plan, so nobody is waiting to approve it. We save it, and work goes on.
      const { path } = enterPlanMode(session);
      await savePlan(path, toMarkdown(plan));
      updatePlanState(session, { planning: false });
      return `The plan is saved in ${path}. Start on phase 1.`;
    },
  });
  // #endregion soft

  return {
    prompt: () => PROMPT,
    tools: [planTool],
    async beforeTool(call) {
      if (call.name !== planTool.name) return undefined;
      if (call.session.depth > 0) return deny("Only the main agent submits plans. Report what you found instead.");
      const current = currentPlan(call.session);
      if (!current?.planning) return undefined;
      // After a wait, the file may hold the user's edits, so we do not write it again.
      if (!wasApprovedLater(call)) await savePlan(current.path, toMarkdown(planSchema.parse(call.args)));
      return reviewPlan(approver, call);
    },
  };
}

function toMarkdown({ title, phases, check }: z.output<typeof planSchema>): string {
  const phaseBlocks = phases.flatMap((phase, index) => [
    `## Phase ${index + 1}: ${phase.goal}`,
    phase.acceptance.map((condition) => `- [ ] ${condition}`).join("\n"),
    `Check: ${phase.check}`,
  ]);
  const blocks = [`# ${title}`, ...phaseBlocks, "## Overall check", check];
  return `${blocks.join("\n\n")}\n`;
}
