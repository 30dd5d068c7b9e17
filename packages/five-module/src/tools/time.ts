/** The clock is a tool because a date in the system prompt would change it, and with it the provider's cache. */
import { z } from "zod";
import { tool } from "../seam/tool.ts";

export const time = tool({
  name: "time",
  description: "The current date and time.",
  parameters: z.object({}),
  effects: () => [],
  run() {
    const now = new Date();
    return `${now.toString()}; ${now.toISOString()}`;
  },
});
