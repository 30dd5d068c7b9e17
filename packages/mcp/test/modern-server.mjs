/** A server on the 2.x SDK that refuses the old handshake. */
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

export function createServer() {
  const server = new McpServer({ name: "modern", version: "1" }, { instructions: "Amounts are in cents." });
  server.registerTool("double", { inputSchema: z.object({ amount: z.int() }) }, ({ amount }) => ({
    content: [{ type: "text", text: `${amount * 2}` }],
  }));
  return server;
}

if (process.argv.includes("stdio")) serveStdio(createServer, { legacy: "reject" });
