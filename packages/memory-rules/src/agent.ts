/** Step 6's agent: step 5's, plus memory. */
import { type AgentOptions as Previous, createAgent as previousAgent } from "@mini-hermes/agent-ignore/agent";
import type { Agent } from "@mini-hermes/five-module";
import { type MemoryRulesOptions, memoryRules } from "./layer.ts";

export interface AgentOptions<Output = unknown> extends Previous<Output> {
  memoryRules?: MemoryRulesOptions;
}

export function createAgent<Output = unknown>(options: AgentOptions<Output> = {}): Agent<Output> {
  const { memoryRules: ownOptions, layers = [], ...rest } = options;
  return previousAgent({ ...rest, layers: [memoryRules(ownOptions), ...layers] });
}
