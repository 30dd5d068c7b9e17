export { ConfigError } from "./config-error.ts";
export { type ModelOptions, resolveEndpoint } from "./endpoint.ts";
export { agentLoop } from "./loop.ts";
export type { AssistantMessage, Message, ToolCall, ToolMessage, UserMessage } from "./messages.ts";
export { createModel, type Model } from "./model.ts";
export { type Effect, type Tool, type ToolContext, tool, withContext } from "./tool.ts";
export { builtinTools } from "./tools/index.ts";
