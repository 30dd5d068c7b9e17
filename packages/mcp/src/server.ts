/** One server through its whole life. It may fail to start, hang or die: each costs one error, and the next call reconnects. */
import type { ToolContext } from "@mini-hermes/five-module/layer";
import type { CallToolResult, Tool as Listed } from "@modelcontextprotocol/sdk/types.js";
import type { Connection, Timeouts } from "./connection.ts";
import type { ServerConfig } from "./entry.ts";
import { printable } from "./redact.ts";

export interface Server {
  name: string;
  /** As last listed. They stay when the server dies, since a call may bring it back. */
  tools(): Listed[];
  /** Why it is down, if it is. */
  problem(): string | undefined;
  start(): Promise<void>;
  call(tool: string, args: Record<string, unknown>, context: ToolContext): Promise<CallToolResult>;
  close(): Promise<void>;
}

export function createServer(config: ServerConfig, timeouts: Timeouts): Server {
  const name = printable(config.name);
  let connection: Connection | undefined;
  let tools: Listed[] = [];
  let closed = false;

  async function connected(): Promise<Connection> {
    // The SDK takes longer to load than the rest of the agent, so only those with a server pay for it.
    const { connect } = await import("./connection.ts");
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

  return {
    name,
    tools: () => tools,
    problem: () => connection?.ended(),
    async start() {
      tools = await (await connected()).ready;
    },
    async call(tool, args, context) {
      const current = await unlessAborted(connected(), context.signal);
      try {
        return await current.call(tool, args, context);
      } catch (error) {
        context.signal.throwIfAborted();
        const next = current.ended() ? " The call may have had an effect. The next one reconnects." : "";
        throw new Error(`MCP server "${name}" failed: ${(error as Error).message}${next}`);
      }
    },
    async close() {
      closed = true;
      await connection?.close();
    },
  };
}

/** Other sessions may be waiting for the same start, so an interrupt ends only this call's wait. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
