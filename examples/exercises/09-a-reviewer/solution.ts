/** Ask a child for a review. "Change nothing" in its task would be a soft rule. Having no tool to do it is a hard one. */
import { tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";

export const review = tool({
  name: "review",
  description: "Get a second opinion on a file, from a reviewer who has not seen this conversation.",
  parameters: z.object({ path: z.string() }),
  effects: () => [],
  run({ path }, { session, signal }) {
    if (!session.spawn) throw new Error("This agent cannot start a reviewer. Review the file yourself.");
    const task = `Review ${path}. List its faults, the worst first, each with its line.`;
    return session.spawn(task, { tools: ["read", "grep"], maxSteps: 5, signal });
  },
});
