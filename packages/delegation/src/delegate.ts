/** The `delegate` tool: a few children at a time, and their summaries in the order of the tasks. */
import { type Tool, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { type Outcome, runChild, shortTitle } from "./child.ts";
import type { Limits } from "./limits.ts";

// #region delegate
export function delegateTool(limits: Limits): Tool {
  return tool({
    name: "delegate",
    description:
      "Run independent tasks in parallel child agents and get their summaries. " +
      "A child sees only its task, so include all it needs.",
    parameters: z.object({ tasks: z.array(z.string().trim().min(1)).min(1).max(limits.maxTasks) }),
    // Delegating touches nothing: each call that a child makes passes the guards by itself.
    effects: () => [],
    // A child may write, so the parent's other calls must not run beside it.
    alone: true,
    async run({ tasks }, { session, signal, progress }) {
      // A child at the limit is not given this tool, but another loop's `spawn` may ignore that.
      if (session.depth >= limits.maxDepth) throw new Error("Children cannot nest any deeper. Do the task yourself.");

      const outcomes = await inParallel(tasks, limits.maxParallel, async (task, index) => {
        const outcome = await runChild(task, session, limits, signal);
        progress(`Task ${index + 1} of ${tasks.length} ${outcome.state}: ${shortTitle(task)}`);
        return outcome;
      });

      const report = outcomes.map(section).join("\n\n");
      if (outcomes.every(({ state }) => state === "failed")) throw new Error(report);
      return report;
    },
  });
}
// #endregion delegate

function section({ state, text }: Outcome, index: number): string {
  return `## Task ${index + 1}${state === "done" ? "" : ` (${state})`}\n${text}`;
}

/** The workers share one iterator, so each takes the next item as soon as it is free. */
async function inParallel<T, R>(items: T[], limit: number, run: (item: T, index: number) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await run(item, index);
  };
  await Promise.all(items.slice(0, limit).map(worker));
  return results;
}
