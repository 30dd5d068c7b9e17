/** The stages of the track, in order. Each has a task in `stages/`, and a check of the same name in `checks/`. */

/** The path has seven steps. The stages that follow it count as this step. */
export const BEYOND_THE_PATH = 8;

/** `chapter` is the page of `docs/book` that explains the stage, and `fullVersion` is the code that does its job in full. */
export const STAGES = [
  { id: "model-call", step: 1, chapter: "00-model-calls", fullVersion: "packages/core-loop" },
  { id: "tool-call", step: 1, chapter: "00-model-calls", fullVersion: "packages/core-loop" },
  { id: "loop", step: 1, chapter: "01-core-loop", fullVersion: "packages/core-loop" },
  { id: "tools", step: 1, chapter: "01-core-loop", fullVersion: "packages/core-loop" },
  {
    id: "system-prompt",
    step: 2,
    chapter: "02.1-five-modules",
    fullVersion: "packages/five-module/src/turn-context.ts",
  },
  { id: "budget", step: 2, chapter: "02.2-stopping", fullVersion: "packages/five-module/src/loop-controller.ts" },
  { id: "retries", step: 2, chapter: "02.3-calling-the-model", fullVersion: "packages/five-module/src/llm-client.ts" },
  {
    id: "streaming",
    step: 2,
    chapter: "02.3-calling-the-model",
    fullVersion: "packages/five-module/src/llm-client.ts",
  },
  { id: "bad-calls", step: 2, chapter: "02.4-running-tools", fullVersion: "packages/five-module/src/tool-runner.ts" },
  { id: "sessions", step: 2, chapter: "02.5-history", fullVersion: "packages/five-module/src/message-store.ts" },
  { id: "compression", step: 2, chapter: "02.5-history", fullVersion: "packages/five-module/src/message-store.ts" },
  { id: "layers", step: 2, chapter: "02.6-layers", fullVersion: "packages/five-module" },
  { id: "conversation", step: 2, chapter: "cli", fullVersion: "packages/cli" },
  { id: "code-tools", step: 2, chapter: "coding-tools", fullVersion: "packages/coding-tools" },
  { id: "time-limit", step: 2, chapter: "coding-tools", fullVersion: "packages/coding-tools" },
  { id: "approval", step: 2, chapter: "waiting", fullVersion: "packages/coding-tools" },
  { id: "skill-index", step: 3, chapter: "03-skills", fullVersion: "packages/skills" },
  { id: "skill-loading", step: 3, chapter: "03-skills", fullVersion: "packages/skills" },
  { id: "soft-plan", step: 4, chapter: "04-plan-mode", fullVersion: "packages/plan-mode" },
  { id: "hard-plan", step: 4, chapter: "04-plan-mode", fullVersion: "packages/plan-mode" },
  { id: "path-rules", step: 5, chapter: "05-agent-ignore", fullVersion: "packages/agent-ignore" },
  { id: "real-paths", step: 5, chapter: "05-agent-ignore", fullVersion: "packages/agent-ignore" },
  { id: "remember", step: 6, chapter: "06-memory-rules", fullVersion: "packages/memory-rules" },
  { id: "memory-tiers", step: 6, chapter: "06-memory-rules", fullVersion: "packages/memory-rules" },
  { id: "extract", step: 7, chapter: "07-mem0-style-memory", fullVersion: "packages/mem0-style-memory" },
  { id: "recall", step: 7, chapter: "07-mem0-style-memory", fullVersion: "packages/mem0-style-memory" },
  { id: "subagent", step: 8, chapter: "delegation", fullVersion: "packages/delegation" },
  { id: "mcp", step: 8, chapter: "mcp", fullVersion: "packages/mcp" },
  { id: "mcp-failures", step: 8, chapter: "mcp", fullVersion: "packages/mcp" },
  { id: "typed-answer", step: 8, chapter: "waiting", fullVersion: "packages/five-module" },
  { id: "skill-writing", step: 8, chapter: "learning", fullVersion: "packages/skills" },
  { id: "evaluation", step: 8, chapter: "testing", fullVersion: "packages/bench/src/tasks" },
  { id: "http", step: 8, chapter: "serving", fullVersion: "examples/support-bot" },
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
