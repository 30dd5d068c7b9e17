export type { ServerEntry } from "./config/entry.ts";
export type { McpOptions, TrustRequest } from "./config/options.ts";
export { mcp } from "./layer.ts";
