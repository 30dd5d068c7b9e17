/**
 * Exercise 9. Ask a child for a review.
 *
 * An agent that reviews its own work reads its own reasons along with it. Make `review` start a child with
 * `session.spawn`, from the second argument of `run`, and return what the child says. The child must:
 * - be told the path;
 * - have no tools but `read` and `grep`;
 * - be stopped after 5 steps, or when the user interrupts.
 */
import { tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";

export const review = tool({
  name: "review",
  description: "Get a second opinion on a file, from a reviewer who has not seen this conversation.",
  parameters: z.object({ path: z.string() }),
  // Each call that the child makes passes the guards by itself.
  effects: () => [],
  run: ({ path }) => `${path} looks fine.`,
});
