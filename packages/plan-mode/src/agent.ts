/** Step 4's agent: step 3's, plus one layer. */
import type { Agent } from "@mini-hermes/five-module";
import { type AgentOptions as PreviousOptions, createAgent as previous } from "@mini-hermes/skills/agent";
import { type PlanModeOptions, planMode } from "./plan-mode.ts";

export interface AgentOptions extends PreviousOptions {
  planMode?: PlanModeOptions;
}

export function createAgent(options: AgentOptions = {}): Agent {
  return previous({ ...options, layers: [planMode(options.planMode), ...(options.layers ?? [])] });
}
