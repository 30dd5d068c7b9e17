/**
 * MCP lets another program offer tools. To the agent they are tools like any other, so the whole client is a
 * layer: find the configured servers, connect, and hand over what they list.
 */
import { ConfigError, type Layer, type Session } from "@mini-hermes/five-module/layer";
import { mcpCommand, type SessionServers, statusLine } from "./command.ts";
import { findServers, type McpOptions } from "./config/find-servers.ts";
import { Server } from "./server.ts";
import { serverInstructions, toTools } from "./tools.ts";

export function mcp(options: McpOptions = {}): Layer {
  const { connectTimeoutMs = 30_000, callTimeoutMs = 120_000 } = options;
  // Starting a server takes seconds, so a user's sessions with the same entry share one.
  const servers = new Map<string, Server>();
  const bySession = new Map<Session, SessionServers>();
  const declined = new Set<string>();
  const serversOf = (session: Session): SessionServers => bySession.get(session) ?? { servers: [], skipped: [] };

  return {
    name: "mcp",
    async open(session) {
      checkTimeouts({ connectTimeoutMs, callTimeoutMs });
      const { configs, ...rest } = await findServers(session, options, declined);
      const wanted = configs.map((config) => {
        const key = JSON.stringify([session.userId, config]);
        const server = servers.get(key) ?? new Server(config, { connectTimeoutMs, callTimeoutMs });
        servers.set(key, server);
        return server;
      });
      bySession.set(session, { ...rest, servers: wanted });
      await Promise.all(wanted.map((server) => start(server, session, connectTimeoutMs / 4)));
    },
    tools: (session) => toTools(serversOf(session).servers, session),
    prompt: (session) => serverInstructions(serversOf(session).servers),
    commands: [mcpCommand(serversOf)],
    status: (session) => statusLine(serversOf(session)),
    async close(session) {
      bySession.delete(session);
      const inUse = new Set([...bySession.values()].flatMap((setup) => setup.servers));
      const idle = [...servers].filter(([, server]) => !inUse.has(server));
      for (const [key] of idle) servers.delete(key);
      await Promise.all(idle.map(([, server]) => server.close()));
    },
  };
}

/** If a server does not start, the user gets a notice and the session continues without it. */
async function start(server: Server, session: Session, slowMs: number): Promise<void> {
  const slow = setTimeout(() => session.notice(`Waiting for MCP server "${server.name}" to start.`), slowMs);
  try {
    await server.start();
  } catch (error) {
    session.notice(session.mask((error as Error).message));
  } finally {
    clearTimeout(slow);
  }
}

function checkTimeouts(timeouts: Record<string, number>): void {
  for (const [name, ms] of Object.entries(timeouts)) {
    // A timer set beyond 2^31 ms fires at once.
    if (!(ms > 0 && ms < 2 ** 31))
      throw new ConfigError(`mcp: ${name} is ${ms}. Use 1 to ${2 ** 31 - 1} milliseconds.`);
  }
}
