/** `/mcp` shows each server and its tools. `/mcp trust` allows the project's file. */
import { type Command, ConfigError, oneLine, type Session } from "@mini-hermes/five-module/layer";
import type { Found } from "./config/find-servers.ts";
import { describeServers, isTrusted, trust } from "./config/trust.ts";
import type { Server } from "./server.ts";

/** The servers of one session, and the ones that it had to leave out. */
export type SessionServers = Omit<Found, "configs"> & { servers: Server[] };

const NEXT_SESSION = "Its servers start with the next session: use /reset, or start again.";

export function mcpCommand(serversOf: (session: Session) => SessionServers): Command {
  return {
    name: "mcp",
    usage: "[trust]",
    description: "Show the MCP servers, or trust the project's .mcp.json",
    async run(args, { session }) {
      const setup = serversOf(session);
      const action = args.trim().toLowerCase();
      if (action === "" || action === "list") return session.mask(overview(setup, session));
      if (action !== "trust")
        throw new ConfigError("Use /mcp to list the servers, or /mcp trust to allow the project's.");
      if (!setup.untrusted) return "No project file is waiting to be trusted.";

      // This is the content that /mcp shows. If the file has changed since, the next session asks again.
      await trust(setup.untrusted, session.home);
      const lines = describeServers(setup.untrusted).map((line) => `  ${line}`);
      return session.mask([`Trusted ${oneLine(setup.untrusted.path)}:`, ...lines, NEXT_SESSION].join("\n"));
    },
  };
}

export function statusLine({ servers, skipped, untrusted }: SessionServers): string {
  const parts = servers.map((server) => `${server.name} (${server.connection?.ended ? "down" : toolCount(server)})`);
  if (skipped.length) parts.push(`${skipped.length} skipped`);
  if (untrusted) parts.push("the project's .mcp.json is not loaded");
  return parts.length ? `MCP: ${parts.join(", ")}` : "";
}

function overview({ servers, skipped, untrusted }: SessionServers, { home }: Session): string {
  const lines = [...servers.map(describe), ...skipped];
  if (untrusted && isTrusted(untrusted, home)) lines.push(`${oneLine(untrusted.path)} is trusted. ${NEXT_SESSION}`);
  else if (untrusted) {
    lines.push(`${oneLine(untrusted.path)} is not trusted. /mcp trust would let these run with your rights:`);
    lines.push(...describeServers(untrusted).map((line) => `  ${line}`));
  }
  return lines.join("\n") || `No MCP servers. Add "mcpServers" to mcp.json in ${home}, or to the project's .mcp.json.`;
}

function describe(server: Server): string {
  const problem = server.connection?.ended;
  if (problem) return `${server.name}: down, ${problem}`;
  const names = server.listing.tools.map(({ name }) => oneLine(name));
  return `${server.name}: ${toolCount(server)}\n  ${names.sort().join(", ")}`.trimEnd();
}

function toolCount(server: Server): string {
  const { length } = server.listing.tools;
  return `${length} tool${length === 1 ? "" : "s"}`;
}
