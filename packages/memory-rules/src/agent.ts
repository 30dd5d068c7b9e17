/** Step 6's agent: step 5's, plus memory. */
import { type AgentOptions as Previous, createAgent as previousAgent } from "@mini-hermes/agent-ignore/agent";
import type { Agent } from "@mini-hermes/five-module";
import { type MemoryRulesOptions, memoryRules } from "./layer.ts";

export interface AgentOptions extends Previous {
  memoryRules?: MemoryRulesOptions;
}

export function createAgent(options: AgentOptions = {}): Agent {
  return previousAgent({ ...options, layers: [memoryRules(options.memoryRules), ...(options.layers ?? [])] });
}
