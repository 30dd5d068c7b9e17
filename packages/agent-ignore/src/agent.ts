/** The agent of step 5 is the agent of step 4 with the AgentIgnore layer added. */
import type { Agent } from "@mini-hermes/five-module";
import { type AgentOptions as PreviousOptions, createAgent as previous } from "@mini-hermes/plan-mode/agent";
import { type AgentIgnoreOptions, agentIgnore } from "./layer.ts";

export interface AgentOptions extends PreviousOptions {
  agentIgnore?: AgentIgnoreOptions;
}

export function createAgent({ agentIgnore: ownOptions, layers = [], ...options }: AgentOptions = {}): Agent {
  return previous({ ...options, layers: [agentIgnore(ownOptions), ...layers] });
}
