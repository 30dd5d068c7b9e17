/** One MCP server. It may fail to start, hang or die. That call then gets an error, and the next call reconnects. */
import { oneLine, type ToolContext, untilAborted } from "@mini-hermes/five-module/layer";
import type { CallToolResult, Tool as McpTool } from "@modelcontextprotocol/client";
import type { Connection, Listing, Timeouts } from "./client/connection.ts";
import type { ServerConfig } from "./config/entry.ts";

export interface Server {
  name: string;
  /** As last listed. They stay when the server dies, since a call may bring it back. */
  tools(): McpTool[];
  /** What the server wants the model to know about its tools. */
  instructions(): string;
  /** The tools that it listed in a form that cannot be used, each with the reason. */
  unusable(): string[];
  /** Why it is down, if it is. */
  problem(): string | undefined;
  start(): Promise<void>;
  call(tool: McpTool, args: Record<string, unknown>, context: ToolContext): Promise<CallToolResult>;
  close(): Promise<void>;
}

export function createServer(config: ServerConfig, timeouts: Timeouts): Server {
  const name = oneLine(config.name);
  let connection: Connection | undefined;
  let listing: Listing = { tools: [], unusable: [], instructions: "" };
  let closed = false;

  async function connected(): Promise<Connection> {
    // The SDK takes longer to load than the rest of the agent, so we load it only when there is a server.
    const { connect } = await import("./client/connection.ts");
    if (closed) throw new Error(`MCP server "${name}" was closed.`);

    if (!connection || connection.ended()) connection = connect(config, timeouts);
    const current = connection;
    try {
      await current.ready;
      return current;
    } catch (error) {
      throw new Error(`MCP server "${name}" did not start: ${(error as Error).message}`);
    }
  }

  async function callOnce(tool: McpTool, args: Record<string, unknown>, context: ToolContext) {
    // Other sessions may be waiting for the same start, so an interrupt only ends the wait of this call.
    const current = await untilAborted(context.signal, connected);
    try {
      return await current.call(tool, args, context);
    } catch (error) {
      context.signal.throwIfAborted();
      const next = current.ended() ? " The call may have had an effect. The next one reconnects." : "";
      throw new Error(`MCP server "${name}" failed: ${(error as Error).message}${next}`);
    }
  }

  return {
    name,
    tools: () => listing.tools,
    instructions: () => listing.instructions,
    unusable: () => listing.unusable,
    problem: () => connection?.ended(),
    async start() {
      listing = await (await connected()).ready;
    },
    async call(tool, args, context) {
      let result = await callOnce(tool, args, context);
      // The call did not run, so it is safe to repeat it in a new session.
      if (result === "session-lost") result = await callOnce(tool, args, context);
      if (result === "session-lost")
        throw new Error(`MCP server "${name}" failed: it lost a new session at once (HTTP 404).`);
      return result;
    },
    async close() {
      closed = true;
      await connection?.close();
    },
  };
}
