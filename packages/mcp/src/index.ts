export type { ServerEntry } from "./config/entry.ts";
export type { McpOptions } from "./config/find-servers.ts";
export type { TrustRequest } from "./config/trust.ts";
export { mcp } from "./layer.ts";
