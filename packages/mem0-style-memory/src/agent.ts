/** Step 7's agent. Its layer is also named "memory", so it takes the place of step 6's. */
import type { Agent } from "@mini-hermes/five-module";
import { type AgentOptions as Previous, createAgent as previousAgent } from "@mini-hermes/memory-rules/agent";
import { type Mem0MemoryOptions, mem0Memory } from "./layer.ts";

export interface AgentOptions extends Previous {
  mem0Memory?: Mem0MemoryOptions;
}

export function createAgent(options: AgentOptions = {}): Agent {
  const memory = mem0Memory({ ...options.memoryRules, ...options.mem0Memory });
  return previousAgent({ ...options, layers: [memory, ...(options.layers ?? [])] });
}
