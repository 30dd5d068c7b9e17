/** The tools that an agent has by default: the seven of step 1, `time` and `calculate`. */
import { builtinTools as stepOneTools } from "@mini-hermes/core-loop";
import { z } from "zod";
import { type Tool, tool } from "../types/tool.ts";
import { calculate } from "./calculate.ts";

/** The clock is a tool because a time in the system prompt would make the provider's prompt cache miss. */
const time = tool({
  name: "time",
  description: "The current date and time.",
  parameters: z.object({}),
  effects: () => [],
  run() {
    const now = new Date();
    return `${now.toString()}; ${now.toISOString()}`;
  },
});

export const builtinTools: Tool[] = [...stepOneTools, time, calculate];
