/**
 * Asks a server for its tools, and checks them one by one. The SDK's own `listTools` rejects all if one is malformed.
 *
 * A provider refuses the whole request if it dislikes the schema of one tool, even when the user only said "hello".
 * So we repair the mistakes that are common in MCP servers, and leave out a tool whose schema cannot be repaired.
 */
import { isObject, oneLine } from "@mini-hermes/five-module/layer";
import type { Client, Tool as McpTool } from "@modelcontextprotocol/client";
import { z } from "zod";

export interface Listing {
  tools: McpTool[];
  /** For each tool that was left out, its name and the reason. */
  unusable: string[];
  /** What the server wants the model to know about its tools. */
  instructions: string;
}

type Schema = Record<string, unknown>;

const MAX_TOOLS = 500;
const MAX_DEPTH = 40;
const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
/** Keywords whose value is one schema, a list of schemas, or an object of schemas. */
const ONE_SCHEMA = ["items", "additionalProperties", "not"];
const SCHEMA_LISTS = ["anyOf", "oneOf", "allOf", "prefixItems"];
const SCHEMA_MAPS = ["properties", "$defs", "definitions"];

const toolsPage = z.looseObject({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
const optionalText = z.string().optional().catch(undefined);
const listedTool = z.object({
  name: z.string().min(1),
  title: optionalText,
  description: optionalText,
  inputSchema: z.unknown().optional(),
  execution: z.object({ taskSupport: optionalText }).optional().catch(undefined),
});

export async function listTools(client: Client, timeout: number): Promise<Listing> {
  const instructions = client.getInstructions()?.trim() ?? "";
  if (!client.getServerCapabilities()?.tools) return { tools: [], unusable: [], instructions };

  const tools = new Map<string, McpTool>();
  const unusable = new Set<string>();
  let cursor: string | undefined;
  do {
    const page = await client.request({ method: "tools/list", params: { cursor } }, toolsPage, { timeout });
    for (const checked of page.tools.map(checkTool)) {
      if (typeof checked === "string") unusable.add(checked);
      // A tool that only runs as an MCP "task" cannot be called by us, so the model is not offered it.
      else if (checked.execution?.taskSupport !== "required") tools.set(checked.name, checked);
    }
    if (tools.size + unusable.size > MAX_TOOLS) throw new Error(`it lists more than ${MAX_TOOLS} tools`);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return { tools: [...tools.values()], unusable: [...unusable], instructions };
}

/** Returns the tool with a schema that providers accept, or else its name and the reason why it cannot be used. */
function checkTool(listed: unknown): McpTool | string {
  const tool = listedTool.safeParse(listed).data;
  if (!tool) return "one that has no name";
  try {
    const root = tool.inputSchema ?? {};
    return { ...tool, inputSchema: asOneObject(repair(root, root, 0), root) } as McpTool;
  } catch (error) {
    return oneLine(`${tool.name} (${(error as Error).message})`, 200);
  }
}

function repair(given: unknown, root: unknown, depth: number): Schema {
  if (depth > MAX_DEPTH) throw new Error("its schema is nested too deeply");
  if (given === true) return {};
  if (!isObject(given)) throw new Error("a part of its schema is not an object");
  const { $schema: _, ...schema } = given;
  const inner = (each: unknown): Schema => repair(each, root, depth + 1);

  const types = [schema.type ?? []].flat();
  const unknownType = types.find((type) => !TYPES.includes(type as string));
  if (unknownType !== undefined) throw new Error(`its schema has the unknown type ${JSON.stringify(unknownType)}`);
  if (schema.$ref !== undefined) target(schema.$ref, root);
  if (!Array.isArray(schema.required)) delete schema.required;

  // OpenAI wants every array to have `items`, and does not take the old form with a list of them.
  if (Array.isArray(schema.items)) schema.items = schema.items.length ? { anyOf: schema.items } : {};
  if (types.includes("array")) schema.items ??= {};

  for (const [keyword, value] of Object.entries(schema)) {
    if (ONE_SCHEMA.includes(keyword) && typeof value !== "boolean") schema[keyword] = inner(value);
    if (SCHEMA_LISTS.includes(keyword)) schema[keyword] = [value].flat().map(inner);
    if (SCHEMA_MAPS.includes(keyword)) {
      if (typeof value !== "object") throw new Error(`"${keyword}" in its schema is not an object`);
      schema[keyword] = Object.fromEntries(Object.entries(value ?? {}).map(([name, each]) => [name, inner(each)]));
    }
  }
  return schema;
}

/** At the top, providers want one plain object. We merge the alternatives, and the server still checks each call. */
function asOneObject(schema: Schema, root: unknown): Schema {
  const { anyOf = [], oneOf = [], allOf = [], $ref, not: _not, enum: _enum, ...own } = schema;
  if (![own.type ?? "object"].flat().includes("object")) throw new Error("its arguments are not an object");
  const follow = (parts: unknown): Schema[] =>
    (parts as Schema[]).map((part) => (part.$ref === undefined ? part : repair(target(part.$ref, root), root, 0)));
  const always = [own, ...follow(allOf), ...follow($ref === undefined ? [] : [{ $ref }])];
  const alternatives = [...follow(anyOf), ...follow(oneOf)];

  const properties = new Map<string, unknown>();
  const declared = [...always, ...alternatives].flatMap((part) => Object.entries(part.properties ?? {}));
  for (const [name, property] of declared) {
    const earlier = properties.get(name) ?? property;
    const isSame = JSON.stringify(earlier) === JSON.stringify(property);
    properties.set(name, isSame ? property : { anyOf: [earlier, property] });
  }
  const required = [...new Set(always.flatMap((part) => (part.required ?? []) as string[]))];
  const merged: Schema = { ...own, type: "object", properties: Object.fromEntries(properties) };
  return required.length ? { ...merged, required } : merged;
}

function target(reference: unknown, root: unknown): unknown {
  const [start, ...path] = String(reference).split("/");
  const decode = (name: string): string => decodeURIComponent(name).replaceAll("~1", "/").replaceAll("~0", "~");
  const found = path.reduce((parent, name) => (parent as Schema | undefined)?.[decode(name)], root);
  if (start !== "#" || !isObject(found)) throw new Error(`its schema refers to ${reference}, which it does not hold`);
  return found;
}
