export { type CheckpointsOptions, checkpoints } from "./checkpoints/layer.ts";
export { codingContext } from "./context.ts";
export { type JobsOptions, jobs } from "./jobs/layer.ts";
export { type Answer, type PermissionsOptions, permissions, type Question } from "./permissions/layer.ts";
export { todos } from "./todos.ts";
export { type CodingToolsOptions, codingTools } from "./tools/layer.ts";
