/** The user's own switches. They only change the state; the model hears of it when the next turn starts. */
import type { Command, Session } from "@mini-hermes/five-module/layer";
import { readPlan } from "./plan-file.ts";
import { currentPlan, enterPlanMode, updatePlanState } from "./state.ts";

export const planCommands: Command[] = [
  {
    name: "plan",
    usage: "[task]",
    description: "Enter plan mode, or show the plan so far",
    async run(task, { session }) {
      const { path } = enterPlanMode(session);
      const text = `Plan mode is on; /run leaves it. The plan file is ${path}`;
      if (task.trim()) return { text, prompt: task.trim() };
      // A model wrote it, so it must not steer the terminal.
      const plan = (await readPlan(path)).replace(/(?![\n\t])\p{Cc}/gu, "");
      return plan ? `${text}\n\n${plan}` : text;
    },
  },
  {
    name: "run",
    usage: "[instructions]",
    description: "Leave plan mode and carry out the plan",
    async run(args, { session }) {
      const plan = currentPlan(session);
      if (!plan?.planning) return "Plan mode is already off. /plan enters it.";
      const written = await readPlan(plan.path);
      updatePlanState(session, { planning: false, waiting: false });

      const text = written ? "Plan mode is off." : "Plan mode is off. No plan was written.";
      // The user may have edited the file since the model last saw it.
      if (written) session.note({ origin: "plan", text: `The user approved this plan:\n\n${written}` });
      const prompt = args.trim() || (written && "Carry out the plan.");
      return prompt ? { text, prompt } : text;
    },
  },
];

export function planStatus(session: Session, mode: string): string {
  const plan = currentPlan(session);
  return `Plan mode (${mode}): ${plan?.planning ? "on" : "off"}${plan ? `, plan file ${plan.path}` : ""}`;
}
