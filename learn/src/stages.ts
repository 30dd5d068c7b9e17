/** The stages of the track, in order. Each has a task in `stages/`, and a check of the same name in `checks/`. */

/** `fullVersion` is the place in this repository that does the same job in full. */
export const STAGES = [
  { id: "model-call", step: 1, fullVersion: "packages/core-loop" },
  { id: "tool-call", step: 1, fullVersion: "packages/core-loop" },
  { id: "loop", step: 1, fullVersion: "packages/core-loop" },
  { id: "tools", step: 1, fullVersion: "packages/core-loop" },
  { id: "system-prompt", step: 2, fullVersion: "packages/five-module/src/turn-context.ts" },
  { id: "budget", step: 2, fullVersion: "packages/five-module/src/loop-controller.ts" },
  { id: "retries", step: 2, fullVersion: "packages/five-module/src/llm-client.ts" },
  { id: "streaming", step: 2, fullVersion: "packages/five-module/src/llm-client.ts" },
  { id: "bad-calls", step: 2, fullVersion: "packages/five-module/src/tool-runner.ts" },
  { id: "sessions", step: 2, fullVersion: "packages/five-module/src/message-store.ts" },
  { id: "compression", step: 2, fullVersion: "packages/five-module/src/message-store.ts" },
  { id: "layers", step: 2, fullVersion: "packages/five-module" },
  { id: "skill-index", step: 3, fullVersion: "packages/skills" },
  { id: "skill-loading", step: 3, fullVersion: "packages/skills" },
  { id: "soft-plan", step: 4, fullVersion: "packages/plan-mode" },
  { id: "hard-plan", step: 4, fullVersion: "packages/plan-mode" },
  { id: "path-rules", step: 5, fullVersion: "packages/agent-ignore" },
  { id: "real-paths", step: 5, fullVersion: "packages/agent-ignore" },
  { id: "remember", step: 6, fullVersion: "packages/memory-rules" },
  { id: "memory-tiers", step: 6, fullVersion: "packages/memory-rules" },
  { id: "extract", step: 7, fullVersion: "packages/mem0-style-memory" },
  { id: "recall", step: 7, fullVersion: "packages/mem0-style-memory" },
] as const;

export type Stage = (typeof STAGES)[number];
export type StageId = Stage["id"];

export const FIRST_STAGE: Stage = STAGES[0];
export const LAST_STAGE = STAGES.at(-1) as Stage;

/** Finds a stage by its id, such as `retries`, or by its number, such as `7`. */
export function findStage(typed: string): Stage | undefined {
  return STAGES.find((stage) => stage.id === typed.toLowerCase() || numberOf(stage) === Number(typed));
}

/** The first stage is number 1. */
export function numberOf(stage: Stage): number {
  return STAGES.indexOf(stage) + 1;
}
