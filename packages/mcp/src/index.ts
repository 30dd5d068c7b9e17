export type { ServerEntry } from "./entry.ts";
export { mcp } from "./layer.ts";
export type { McpOptions, TrustRequest } from "./options.ts";
