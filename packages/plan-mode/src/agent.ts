/** The agent of step 4 is the agent of step 3 with the plan mode layer added. */
import type { Agent } from "@mini-hermes/five-module";
import { type AgentOptions as PreviousOptions, createAgent as previous } from "@mini-hermes/skills/agent";
import { type PlanModeOptions, planMode } from "./plan-mode.ts";

export interface AgentOptions extends PreviousOptions {
  planMode?: PlanModeOptions;
}

export function createAgent(options: AgentOptions = {}): Agent {
  const otherLayers = options.layers ?? [];
  return previous({ ...options, layers: [planMode(options.planMode), ...otherLayers] });
}
