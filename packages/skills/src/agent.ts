/** Step 3's agent: step 2's, plus one layer. */
import { type Agent, type AgentOptions as PreviousOptions, createAgent as previous } from "@mini-hermes/five-module";
import type { SkillsOptions } from "./options.ts";
import { skills } from "./skills.ts";

export interface AgentOptions extends PreviousOptions {
  skills?: SkillsOptions;
}

export function createAgent(options: AgentOptions = {}): Agent {
  return previous({ ...options, layers: [skills(options.skills), ...(options.layers ?? [])] });
}
