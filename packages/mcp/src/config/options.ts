/** Everything that `mcp` can be told. */
import type { ServerEntry } from "./entry.ts";

export interface McpOptions {
  /** More `mcpServers` files, absolute or relative to `cwd`. Naming a file is trusting it. */
  files?: string[];
  /** Servers given in code, in the same form as a file's `mcpServers`. */
  servers?: Record<string, ServerEntry>;
  /** Whether to read `mcp.json` in the home folder and the project's `.mcp.json`. Default: true. */
  discover?: boolean;
  /** Asks the user about a project's `.mcp.json`. Without it, a file that is not trusted yet is skipped. */
  askTrust?(request: TrustRequest): boolean | Promise<boolean>;
  /** How long a server may take to start and list its tools. Default: 30 s. */
  connectTimeoutMs?: number;
  /** How long a call may go with neither a result nor progress. Default: 120 s. */
  callTimeoutMs?: number;
}

export interface TrustRequest {
  path: string;
  /** One printable line for each server: what it would run or contact. */
  servers: string[];
}
