/** An MCP tool already has a name, a description and a JSON Schema. Only its name and its result need adapting. */
import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { type Session, type Tool, type ToolContext, tryParse } from "@mini-hermes/five-module/layer";
import type { CallToolResult, ContentBlock, Tool as McpTool } from "@modelcontextprotocol/client";
import type { Server } from "./server.ts";

const MAX_NAME = 64;
const MAX_DESCRIPTION = 2000;
const MAX_INSTRUCTIONS = 4000;
/** The formats that the providers take. */
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** Sorted by name: servers answer in any order, and a changed order would make the provider's prompt cache miss. */
export function toTools(servers: Server[], session: Session): Tool[] {
  for (const { name, listing } of servers) {
    for (const tool of listing.unusable) session.notice(`A tool of MCP server "${name}" is left out: ${tool}.`);
  }
  const pairs = servers.flatMap((server) => server.listing.tools.map((listed) => ({ server, listed })));
  const plain = pairs.map(({ server, listed }) => plainName(server.name, listed.name));
  return pairs
    .map(({ server, listed }) => toTool(toolName(server.name, listed.name, plain), listed, server))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A server may say how its tools are meant to be used. This goes into the system prompt, under the server's name. */
export function serverInstructions(servers: Server[]): string {
  return servers
    .filter(({ listing }) => listing.tools.length > 0 && listing.instructions)
    .map((server) => {
      const text = server.listing.instructions.slice(0, MAX_INSTRUCTIONS).toWellFormed();
      return `MCP server "${server.name}" says this about its own tools:\n${text}`;
    })
    .join("\n\n");
}

// #region tool
/** It has no `effects`. A server's own "read-only" hint is only a claim, so guards must assume the worst. */
function toTool(name: string, listed: McpTool, server: Server): Tool {
  return {
    name,
    description: (listed.description ?? listed.title ?? listed.name).slice(0, MAX_DESCRIPTION).toWellFormed(),
    jsonSchema: listed.inputSchema,
    async run(args, context) {
      const result = await server.call(listed, args as Record<string, unknown>, context);
      const text = resultText(result, context);
      if (result.isError) throw new Error(text || "The tool failed, and gave no reason.");
      return text;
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

/** A server may send its data as text, as `structuredContent`, or as both. The model gets each piece once. */
function resultText({ content, structuredContent }: CallToolResult, context: ToolContext): string {
  const parts = content.map((block) => blockText(block, context));
  if (structuredContent === undefined || isRepeatedIn(parts, structuredContent)) return parts.join("\n");
  return [...parts, JSON.stringify(structuredContent)].join("\n");
}

function isRepeatedIn(texts: string[], data: unknown): boolean {
  // Servers wrap a plain result in an object with one field, as in `{ "result": 5 }`.
  const fields = data instanceof Object ? Object.values(data) : [];
  const forms = fields.length === 1 ? [data, fields[0]] : [data];
  const parsed = texts.map((text) => tryParse(text) ?? text);
  const candidates = [...texts, ...parsed, texts, parsed];
  return forms.some((form) => candidates.some((candidate) => isDeepStrictEqual(form, candidate)));
}

/** Base64 in the text would cost thousands of tokens and tell the model nothing, so an image is attached beside it. */
function blockText(block: ContentBlock, { attachImage }: ToolContext): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `[link to ${block.name}: ${block.uri}]`;

  const file = block.type === "resource" ? block.resource : { mimeType: block.mimeType, blob: block.data };
  if ("text" in file) return file.text;
  const { mimeType = "binary data", blob } = file;
  const label = `${"uri" in file ? `${file.uri}, ` : ""}${mimeType}, ${Buffer.byteLength(blob, "base64")} bytes`;
  if (!attachImage || !IMAGE_TYPES.includes(mimeType)) return `[${label}, not shown]`;
  attachImage({ mediaType: mimeType, data: blob });
  return `[${label}, attached]`;
}
