export { agentLoop } from "./loop.ts";
export type { AssistantMessage, Image, Message, ToolCall, ToolMessage, UserMessage } from "./messages.ts";
export { createModel, type Model } from "./model.ts";
export { estimateCost, type Price } from "./provider/catalog.ts";
export { ConfigError } from "./provider/config-error.ts";
export { type ModelOptions, resolveEndpoint } from "./provider/endpoint.ts";
export { type Effect, type Tool, type ToolContext, tool, withContext } from "./tool.ts";
export { builtinTools } from "./tools.ts";
