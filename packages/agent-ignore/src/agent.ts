/** Step 5: the agent of step 4, plus AgentIgnore. */
import type { Agent } from "@mini-hermes/five-module";
import { type AgentOptions as PreviousOptions, createAgent as previousAgent } from "@mini-hermes/plan-mode/agent";
import { type AgentIgnoreOptions, agentIgnore } from "./layer.ts";

export interface AgentOptions extends PreviousOptions {
  agentIgnore?: AgentIgnoreOptions;
}

export function createAgent(options: AgentOptions = {}): Agent {
  return previousAgent({ ...options, layers: [agentIgnore(options.agentIgnore), ...(options.layers ?? [])] });
}
