/** One MCP server. It may fail to start, hang or die. That call then gets an error, and the next call reconnects. */
import { oneLine, type ToolContext, untilAborted } from "@mini-hermes/five-module/layer";
import type { CallToolResult, Tool as McpTool } from "@modelcontextprotocol/client";
import type { Connection, Timeouts } from "./client/connection.ts";
import type { Listing } from "./client/list-tools.ts";
import type { ServerConfig } from "./config/entry.ts";

export class Server {
  readonly name: string;
  /** What it offered when it started. This stays when the server dies, since a call may bring it back. */
  listing: Listing = { tools: [], unusable: [], instructions: "" };
  connection?: Connection;
  private closed = false;

  constructor(
    private readonly config: ServerConfig,
    private readonly timeouts: Timeouts,
  ) {
    this.name = oneLine(config.name);
  }

  async start(): Promise<void> {
    this.listing = await (await this.connect()).ready;
  }

  async call(tool: McpTool, args: Record<string, unknown>, context: ToolContext): Promise<CallToolResult> {
    for (let attempt = 1; attempt <= 2; attempt++) {
      // Other sessions may be waiting for the same start, so an interrupt only ends the wait of this call.
      const connection = await untilAborted(context.signal, () => this.connect());
      const result = await connection.call(tool, args, context).catch((error: Error) => {
        context.signal.throwIfAborted();
        const next = connection.ended ? " The call may have had an effect. The next one reconnects." : "";
        throw new Error(`MCP server "${this.name}" failed: ${error.message}${next}`);
      });
      // If the session was lost, the call did not run, so it is safe to repeat it in a new session.
      if (result !== "session-lost") return result;
    }
    throw new Error(`MCP server "${this.name}" failed: it lost a new session at once (HTTP 404).`);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.connection?.close();
  }

  private async connect(): Promise<Connection> {
    // The SDK takes longer to load than the rest of the agent, so we load it only when there is a server.
    const { Connection } = await import("./client/connection.ts");
    if (this.closed) throw new Error(`MCP server "${this.name}" was closed.`);

    if (!this.connection || this.connection.ended) this.connection = new Connection(this.config, this.timeouts);
    const { connection } = this;
    await connection.ready.catch((error: Error) => {
      throw new Error(`MCP server "${this.name}" did not start: ${error.message}`);
    });
    return connection;
  }
}
