// #from subagent
/**
 * A subagent is a second agent with an empty history. It may read fifty files to answer one question, and only its
 * answer enters the parent's history.
 */
import { z } from "zod";
import type { Agent } from "../agent.ts";
import type { Layer } from "../layer.ts";
import { defineTool } from "../tools.ts";

export function subagent(createChild: () => Agent): Layer {
  const delegate = defineTool({
    name: "delegate",
    description:
      "Give a task that needs a lot of reading to a subagent, and get its answer. " +
      "It cannot see this conversation, so put everything that it needs in `task`.",
    parameters: z.object({ task: z.string().min(1) }),
    // Delegating touches no file by itself. Each call that the subagent makes goes through the guards.
    effects: () => [],
    run: ({ task }, { signal }) => createChild().run(task, signal),
  });

  return { tools: [delegate] };
}
