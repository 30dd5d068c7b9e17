/** Turns the name and arguments that a model wrote into a tool and arguments that it accepts, or says what is wrong. */
import { isExplanation } from "@mini-hermes/core-loop/parts";
import { isObject, parseArguments, tryParse } from "../base/json.ts";
import type { Tool } from "../types/tool.ts";

type Arguments = Record<string, unknown>;
type Schema = Record<string, unknown>;

export function readArguments(tool: Tool, given: unknown): Arguments {
  const written = typeof given === "string" ? parseArguments(given) : (given ?? {});
  if (!isObject(written)) throw new Error(`The arguments of ${tool.name} must be one JSON object.`);

  const schema = tool.jsonSchema;
  const known = Object.keys(schema.properties ?? {});
  const takesAnyName =
    !schema.properties || (!tool.parse && known.length === 0) || Boolean(schema.additionalProperties);
  const isIgnored = (name: string): boolean => !takesAnyName && !known.includes(name) && isExplanation(name);
  const args = Object.keys(written).some(isIgnored)
    ? Object.fromEntries(Object.entries(written).filter(([name]) => !isIgnored(name)))
    : written;

  if (!tool.parse) return schema.properties ? (convert(args, schema, schema) as Arguments) : args;
  try {
    return tool.parse(args) as Arguments;
  } catch {
    return tool.parse(convert(args, schema, schema)) as Arguments;
  }
}

/**
 * Models send "4" for a number, '["north"]' for a list, and null for an argument that they mean to leave out.
 * A value is converted only if the schema does not allow its type, and one conversion gives a type that it does allow.
 */
function convert(value: unknown, schema: unknown, root: Schema): unknown {
  const choices = alternatives(schema, root);
  const fitting = (candidate: unknown): Schema[] => choices.filter((choice) => allowsType(choice, candidate));
  const converted = [value, ...conversionsOf(value)].find((candidate) => fitting(candidate).length > 0);
  if (converted === undefined) return value;

  // With several possible shapes, we cannot tell which one the model meant for the values inside.
  const [shape, secondShape] = fitting(converted);
  if (!shape || secondShape) return converted;
  // A number in a list of texts may be a position or a count, so it stays as it is.
  const convertItem = (item: unknown) => (typeof item === "number" ? item : convert(item, shape.items, root));
  if (Array.isArray(converted)) return converted.map(convertItem);
  if (!isObject(converted)) return converted;

  const properties = isObject(shape.properties) ? shape.properties : {};
  const entries = Object.entries(converted).flatMap(([name, item]) => {
    const itemSchema = Object.hasOwn(properties, name) ? properties[name] : shape.additionalProperties;
    const isLeftOut = item === null && !alternatives(itemSchema, root).some((choice) => allowsType(choice, null));
    return isLeftOut ? [] : [[name, convert(item, itemSchema, root)]];
  });
  return Object.fromEntries(entries);
}

function conversionsOf(value: unknown): unknown[] {
  // JSON.parse has already rounded an integer that is too large, so its digits may be wrong.
  const isExact = (number: unknown): boolean => !Number.isInteger(number) || Number.isSafeInteger(number);
  if (typeof value === "boolean" || Number.isSafeInteger(value)) return [String(value)];
  if (typeof value !== "string") return [];
  const parsed = tryParse(/^(true|false)$/i.test(value) ? value.toLowerCase() : value);
  return parsed !== undefined && isExact(parsed) ? [parsed] : [];
}

/** The plain schemas that a schema stands for, with `$ref`, `anyOf` and `oneOf` followed. */
function alternatives(schema: unknown, root: Schema, depth = 0): Schema[] {
  if (!isObject(schema) || depth > 8) return [{}];
  if (schema.type !== undefined) return [schema];
  if (typeof schema.$ref === "string" && schema.$ref.startsWith("#")) {
    const path = schema.$ref.split("/").slice(1);
    const target = path.reduce<unknown>((parent, name) => (isObject(parent) ? parent[name] : undefined), root);
    return alternatives(target, root, depth + 1);
  }
  const choices = schema.anyOf ?? schema.oneOf;
  return Array.isArray(choices) ? choices.flatMap((choice) => alternatives(choice, root, depth + 1)) : [schema];
}

function allowsType({ type, nullable }: Schema, value: unknown): boolean {
  if (type === undefined) return true;
  const types = [type].flat();
  if (value === null) return types.includes("null") || nullable === true;
  if (Array.isArray(value)) return types.includes("array");
  return types.includes(typeof value) || (Number.isInteger(value) && types.includes("integer"));
}

export const nameOf = (tool: string | Tool): string => (typeof tool === "string" ? tool : tool.name);

/** Accepts "Read_File" for "read_file", but never a name that is only similar: the wrong tool could do harm. */
export function findTool(tools: Tool[], name: string): Tool {
  const exact = tools.find((tool) => tool.name === name);
  if (exact) return exact;

  const normalise = (text: string): string => text.toLowerCase().replace(/^functions\.|[\s_-]/g, "");
  const [match, secondMatch] = tools.filter((tool) => normalise(tool.name) === normalise(name));
  if (match && !secondMatch) return match;

  const names = tools.map((tool) => tool.name).join(", ") || "none";
  throw new Error(`There is no tool named ${JSON.stringify(name)}. The tools are: ${names}.`);
}
