/** An MCP tool already has a name, a description and a JSON Schema. Only its name and its result need adapting. */
import { createHash } from "node:crypto";
import type { Tool } from "@mini-hermes/five-module/layer";
import type { CallToolResult, ContentBlock, Tool as Listed } from "@modelcontextprotocol/sdk/types.js";
import type { Server } from "./server.ts";

const MAX_NAME = 64;
const MAX_DESCRIPTION = 2000;

/** Sorted by name: servers answer in any order, and a changed order would void the provider's prompt cache. */
export function toTools(servers: Server[]): Tool[] {
  const pairs = servers.flatMap((server) => server.tools().map((listed) => ({ server, listed })));
  const plain = pairs.map(({ server, listed }) => plainName(server.name, listed.name));
  return pairs
    .map(({ server, listed }) => toTool(toolName(server.name, listed.name, plain), listed, server))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

// #region tool
/** It has no `effects`. A server's own "read-only" hint is only a claim, so guards must assume the worst. */
function toTool(name: string, listed: Listed, server: Server): Tool {
  const { $schema: _, ...schema } = listed.inputSchema;
  return {
    name,
    description: (listed.description ?? listed.title ?? listed.name).slice(0, MAX_DESCRIPTION).toWellFormed(),
    // Some providers refuse an object schema with no `properties`.
    jsonSchema: { properties: {}, ...schema },
    async run(args, context) {
      const result = await server.call(listed.name, args as Record<string, unknown>, context);
      if (result.isError) throw new Error(resultText(result) || "The tool failed, and gave no reason.");
      return resultText(result);
    },
  };
}
// #endregion tool

function plainName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`.replace(/[^\w-]/g, "_");
}

/** Providers take 64 letters, digits, "_" or "-". A name that is too long, or not unique, ends in a hash. */
function toolName(server: string, tool: string, all: string[]): string {
  const name = plainName(server, tool);
  if (name.length <= MAX_NAME && all.indexOf(name) === all.lastIndexOf(name)) return name;
  const hash = createHash("sha256")
    .update(JSON.stringify([server, tool]))
    .digest("hex");
  // The tool's own name tells the model more than the server's, so the server's is cut first.
  return `${plainName(server.slice(0, 16), tool).slice(0, MAX_NAME - 9)}_${hash.slice(0, 8)}`;
}

function resultText({ content, structuredContent }: CallToolResult): string {
  const parts = content.map(blockText);
  // A server that sends both says the same thing twice.
  if (structuredContent && !content.some(({ type }) => type === "text")) parts.push(JSON.stringify(structuredContent));
  return parts.join("\n");
}

/** A tool message holds text alone, and base64 would cost thousands of tokens that tell the model nothing. */
function blockText(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "resource_link":
      return `[link to ${block.name}: ${block.uri}]`;
    case "resource":
      return "text" in block.resource ? block.resource.text : `[binary resource ${block.resource.uri}, not shown]`;
    default:
      return `[${block.mimeType}, ${Buffer.byteLength(block.data, "base64")} bytes, not shown]`;
  }
}
