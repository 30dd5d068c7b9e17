/** Child agents spend tokens while the user is not watching, so their number, depth and model calls are all limited. */
import { ConfigError } from "@mini-hermes/five-module/layer";

export interface DelegationOptions {
  /** How deep children may nest. Default: 1, so a child cannot delegate. */
  maxDepth?: number;
  /** Tasks in one `delegate` call. Default: 8. */
  maxTasks?: number;
  /** Children at once, for one `delegate` call and for a user's background agents. Default: 3. */
  maxParallel?: number;
  /** Model calls for each child. Default: 30. */
  maxSteps?: number;
  /** Tokens in and out for each child. Default: the parent's budget for a turn. */
  tokenBudget?: number;
  /** The names of the parent's tools that a child gets. Default: all. */
  tools?: string[];
}

export type Limits = DelegationOptions &
  Required<Pick<DelegationOptions, "maxDepth" | "maxTasks" | "maxParallel" | "maxSteps">>;

export function withDefaults(options: DelegationOptions): Limits {
  const { maxDepth = 1, maxTasks = 8, maxParallel = 3, maxSteps = 30, tokenBudget, tools } = options;
  return { maxDepth, maxTasks, maxParallel, maxSteps, tokenBudget, tools };
}

export function checkLimits({ tools, ...counts }: Limits): void {
  for (const [name, value] of Object.entries(counts)) {
    if (value === undefined || (Number.isInteger(value) && value >= 1)) continue;
    throw new ConfigError(`delegation: ${name} is ${value}. Use a whole number of 1 or more.`);
  }
  if (tools !== undefined && !Array.isArray(tools)) {
    throw new ConfigError(`delegation: tools must be a list of names, such as ["read", "grep"].`);
  }
}
