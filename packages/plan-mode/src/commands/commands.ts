/** `/plan` and `/run` let the user switch the mode. They change the state, and the next turn tells the model. */
import { type Command, printable } from "@mini-hermes/five-module/layer";
import { currentPlan, enterPlanMode, readPlan, updatePlanState } from "../state.ts";

export const planCommand: Command = {
  name: "plan",
  usage: "[task]",
  description: "Enter plan mode, or show the plan so far",
  async run(task, { session }) {
    const { path } = enterPlanMode(session);
    const text = `Plan mode is on; /run leaves it. The plan file is ${path}`;
    if (task.trim()) return { text, prompt: task.trim() };

    // We remove only the first character of an escape sequence, so that the user sees all that the model wrote.
    const plan = printable((await readPlan(path)).replaceAll("\x1b", ""));
    return plan ? `${text}\n\n${plan}` : text;
  },
};

export const runCommand: Command = {
  name: "run",
  usage: "[instructions]",
  description: "Leave plan mode and carry out the plan",
  async run(args, { session }) {
    const current = currentPlan(session);
    if (!current?.planning) return "Plan mode is already off. /plan enters it.";
    const plan = await readPlan(current.path);
    updatePlanState(session, { planning: false, waiting: false });

    const instructions = args.trim();
    if (!plan) {
      const text = "Plan mode is off. No plan was written.";
      return instructions ? { text, prompt: instructions } : text;
    }
    // The user may have edited the file since the model last saw it.
    session.note({ origin: "plan", text: `The user approved this plan:\n\n${plan}` });
    return { text: "Plan mode is off.", prompt: instructions || "Carry out the plan." };
  },
};
