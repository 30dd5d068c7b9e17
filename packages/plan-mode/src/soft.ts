/**
 * Step 4, the soft way: rules in the prompt, and a tool whose schema is the shape of a good plan.
 *
 * This is cheap and often enough. But it is only a request: nothing here stops a model that ignores it.
 */
import { type Layer, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { announce } from "./announce.ts";
import { type Approver, requestApproval } from "./approval.ts";
import { savePlan } from "./plan-file.ts";
import { currentPlan, enterPlanMode, requireMainAgent, updatePlanState } from "./state.ts";

export const SOFT_RULES = "Change nothing yet. Read what you need, then call plan.";

const text = z.string().trim().min(1);
const outline = z.object({
  title: text,
  phases: z.array(z.object({ goal: text, acceptance: z.array(text).min(1), check: text })).min(1),
  check: text.describe("How to verify the whole task"),
});

// #region soft
const PROMPT = `Before a task of several steps, read what you need and call plan. Change nothing until then.
Work one phase at a time, and run its check before the next. Finish with the overall check.`;

export function softParts(approver: Approver | undefined): Pick<Layer, "prompt" | "tools"> {
  const plan = tool({
    name: "plan",
    description: "Save a plan. Each phase has a goal, acceptance conditions, and a check such as a command to run.",
    parameters: outline,
    effects: () => [],
    alone: true,
    async run(args, { session, signal }) {
      requireMainAgent(session);
      const userAskedForIt = currentPlan(session)?.planning;
      const { path } = enterPlanMode(session);
      await savePlan(path, markdown(args));
      if (!userAskedForIt) {
        updatePlanState(session, { planning: false });
        return `The plan is saved in ${path}. Start on phase 1.`;
      }
      const result = await requestApproval(approver, session, signal);
      announce(session, SOFT_RULES);
      return result;
    },
  });
  return { prompt: () => PROMPT, tools: [plan] };
}
// #endregion soft

function markdown({ title, phases, check }: z.output<typeof outline>): string {
  const sections = phases.flatMap((phase, index) => [
    `## Phase ${index + 1}: ${phase.goal}`,
    phase.acceptance.map((condition) => `- [ ] ${condition}`).join("\n"),
    `Check: ${phase.check}`,
  ]);
  return `${[`# ${title}`, ...sections, "## Overall check", check].join("\n\n")}\n`;
}
