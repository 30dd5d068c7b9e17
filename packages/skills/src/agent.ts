/** The agent of step 3 is the agent of step 2 with the skills layer added. */
import { type Agent, type AgentOptions as PreviousOptions, createAgent as previous } from "@mini-hermes/five-module";
import { type SkillsOptions, skills } from "./skills.ts";

export interface AgentOptions<Output = unknown> extends PreviousOptions<Output> {
  skills?: SkillsOptions;
}

export function createAgent<Output = unknown>(options: AgentOptions<Output> = {}): Agent<Output> {
  const { skills: ownOptions, layers = [], ...rest } = options;
  return previous({ ...rest, layers: [skills(ownOptions), ...layers] });
}
