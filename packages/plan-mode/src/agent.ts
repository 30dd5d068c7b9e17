/** The agent of step 4 is the agent of step 3 with the plan mode layer added. */
import type { Agent } from "@mini-hermes/five-module";
import { type AgentOptions as PreviousOptions, createAgent as previous } from "@mini-hermes/skills/agent";
import { type PlanModeOptions, planMode } from "./plan-mode.ts";

export interface AgentOptions<Output = unknown> extends PreviousOptions<Output> {
  planMode?: PlanModeOptions;
}

export function createAgent<Output = unknown>(options: AgentOptions<Output> = {}): Agent<Output> {
  const { planMode: ownOptions, layers = [], ...rest } = options;
  return previous({ ...rest, layers: [planMode(ownOptions), ...layers] });
}
