/** Step 7's agent. Its layer has the same name as step 6's ("memory"), so it replaces that layer. */
import type { Agent } from "@mini-hermes/five-module";
import { type AgentOptions as Previous, createAgent as previousAgent } from "@mini-hermes/memory-rules/agent";
import { mem0Memory } from "./layer.ts";
import type { Mem0MemoryOptions } from "./sessions/session-memory.ts";

export interface AgentOptions<Output = unknown> extends Previous<Output> {
  mem0Memory?: Mem0MemoryOptions;
}

export function createAgent<Output = unknown>(options: AgentOptions<Output> = {}): Agent<Output> {
  const { mem0Memory: ownOptions, layers = [], ...rest } = options;
  const memory = mem0Memory({ ...options.memoryRules, ...ownOptions });
  return previousAgent({ ...rest, layers: [memory, ...layers] });
}
