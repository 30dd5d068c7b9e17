// #from soft-plan
/** Plan mode: the agent writes a plan, and changes nothing else until the user approves it. */
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import type { Call, Layer } from "../layer.ts";
import type { MessageStore } from "../message-store.ts";
import { printable } from "../printable.ts";
import { realPath } from "../real-path.ts";
import { defineTool } from "../tools.ts";
import type { Ask } from "./approval.ts";

const PLAN_FILE = "PLAN.md";

const INSTRUCTIONS = `You are in plan mode. Read what you need, but do not change files or run commands.
Write your plan to ${PLAN_FILE}, then call exit_plan_mode to ask the user for approval.`;

// #before hard-plan: export function planMode(userApproves: Ask): Layer {
export function planMode(userApproves: Ask, store: MessageStore): Layer {
  const enter = defineTool({
    name: "enter_plan_mode",
    description: "Start planning. Use this before a large or risky change.",
    parameters: z.object({}),
    effects: () => [],
    run() {
      store.setState({ planning: true }); // #from hard-plan
      return INSTRUCTIONS;
    },
  });

  const exit = defineTool({
    name: "exit_plan_mode",
    description: `Show ${PLAN_FILE} to the user, and ask for approval.`,
    parameters: z.object({}),
    effects: () => [{ access: "R", path: resolve(PLAN_FILE) }],
    async run() {
      if (!existsSync(PLAN_FILE)) throw new Error(`There is no plan yet. Write it to ${PLAN_FILE} first.`);
      console.error(printable(readFileSync(PLAN_FILE, "utf8")));
      const isApproved = await userApproves("Carry out this plan?");
      if (!isApproved) return "REJECTED: You are still in plan mode. Ask the user what to change.";
      store.setState({ planning: false }); // #from hard-plan
      return "APPROVED: Carry out the plan now.";
    },
  });

  return {
    tools: [enter, exit],
    guard: (call) => (store.state.planning ? planGuard(call) : undefined), // #from hard-plan
  };
}

// #from hard-plan
/** The instructions only ask the model to hold back. This guard works even when the model ignores them. */
function planGuard({ name, effects }: Call): string | undefined {
  if (!effects) return `${name} may change files, so it cannot run in plan mode. Finish the plan first.`;

  // #before real-paths: const forbidden = effects.find(({ access, path }) => access === "W" && path !== resolve(PLAN_FILE));
  const forbidden = effects.find(({ access, path }) => access === "W" && realPath(path) !== resolve(PLAN_FILE));
  return forbidden && `Only ${PLAN_FILE} can be written in plan mode. Finish the plan, then call exit_plan_mode.`;
}
// #end
