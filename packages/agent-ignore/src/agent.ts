/** The agent of step 5 is the agent of step 4 with the AgentIgnore layer added. */
import type { Agent } from "@mini-hermes/five-module";
import { type AgentOptions as PreviousOptions, createAgent as previous } from "@mini-hermes/plan-mode/agent";
import { type AgentIgnoreOptions, agentIgnore } from "./layer.ts";

export interface AgentOptions<Output = unknown> extends PreviousOptions<Output> {
  agentIgnore?: AgentIgnoreOptions;
}

export function createAgent<Output = unknown>(options: AgentOptions<Output> = {}): Agent<Output> {
  const { agentIgnore: ownOptions, layers = [], ...rest } = options;
  return previous({ ...rest, layers: [agentIgnore(ownOptions), ...layers] });
}
