/** The agent of step 3 is the agent of step 2 with the skills layer added. */
import { type Agent, type AgentOptions as PreviousOptions, createAgent as previous } from "@mini-hermes/five-module";
import { type SkillsOptions, skills } from "./skills.ts";

export interface AgentOptions extends PreviousOptions {
  skills?: SkillsOptions;
}

export function createAgent({ skills: ownOptions, layers = [], ...options }: AgentOptions = {}): Agent {
  return previous({ ...options, layers: [skills(ownOptions), ...layers] });
}
