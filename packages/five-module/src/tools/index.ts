import { builtinTools as stepOneTools } from "@mini-hermes/core-loop";
import type { Tool } from "../seam/tool.ts";
import { calculate } from "./calculate.ts";
import { time } from "./time.ts";

/** Step 1's seven tools, `time` and `calculate`. */
export const builtinTools: Tool[] = [...stepOneTools, time, calculate];
