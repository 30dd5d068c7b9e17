/**
 * Models write almost-JSON. A slip with only one meaning is mended. Missing text is never made up:
 * closing a cut-off string would turn "delete them only after the audit" into "delete them".
 */
import { isObject, tryParse } from "../json.ts";
import type { Tool } from "../seam/tool.ts";

type Arguments = Record<string, unknown>;

export function readArguments(tool: Tool, given: unknown): Arguments {
  const args = typeof given === "string" ? parseArguments(given) : (given ?? {});
  if (!isObject(args)) throw new Error(`The arguments of ${tool.name} must be one JSON object.`);
  if (!tool.parse) return args;
  let parsed: Arguments;
  try {
    parsed = tool.parse(args) as Arguments;
  } catch {
    parsed = tool.parse(coerce(args, tool.jsonSchema)) as Arguments;
  }

  // A schema drops what it does not know, and `write` with a made-up `append: true` would then overwrite the file.
  const known = Object.keys(tool.jsonSchema.properties ?? {});
  const unknown = Object.keys(args).filter((name) => args[name] !== null && !known.includes(name) && !(name in parsed));
  if (!known.length || !unknown.length) return parsed;
  throw new Error(
    `${tool.name} has no argument ${unknown.join(" or ")}, so nothing was run. It takes: ${known.join(", ")}.`,
  );
}

// #region parse
function parseArguments(json: string): unknown {
  const value = tryParse(json) ?? tryParse(mend(json));
  // Some servers encode the object twice.
  if (value !== undefined) return typeof value === "string" ? (tryParse(value) ?? value) : value;
  if (isCutOff(json)) {
    throw new Error(
      "The arguments were cut off, so nothing was run. Send the call again, in smaller parts if it is long.",
    );
  }
  throw new Error(
    `The arguments are not valid JSON, so nothing was run. Fix this and call again: ${json.slice(0, 200)}`,
  );
}
// #endregion parse

/** Nothing at all, a code fence, raw line breaks inside a string, a trailing comma. */
function mend(json: string): string {
  const bare = json.trim().replace(/^```(?:json)?|```$/g, "");
  if (!bare || bare === "null") return "{}";
  const parts = splitAtQuotes(bare).map((part, index) =>
    index % 2 ? part.replace(/\p{Cc}/gu, (c) => JSON.stringify(c).slice(1, -1)) : part.replace(/,(?=\s*[}\]])/g, ""),
  );
  return parts.join('"');
}

function isCutOff(json: string): boolean {
  const parts = splitAtQuotes(json);
  const outsideStrings = parts.filter((_, index) => index % 2 === 0).join("");
  const count = (pattern: RegExp): number => outsideStrings.match(pattern)?.length ?? 0;
  return parts.length % 2 === 0 || count(/[{[]/g) > count(/[}\]]/g);
}

/** The odd parts are the insides of strings. */
function splitAtQuotes(json: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { 0: found, index } of json.matchAll(/\\.|"/gs)) {
    if (found !== '"') continue;
    parts.push(json.slice(start, index));
    start = index + 1;
  }
  return [...parts, json.slice(start)];
}

/** Small models quote numbers and lists, and send null for an argument that they mean to leave out. */
function coerce(args: Arguments, schema: Tool["jsonSchema"]): Arguments {
  const properties = (schema.properties ?? {}) as Record<string, { type?: string } | undefined>;
  const entries = Object.entries(args).filter(([, value]) => value !== null);
  return Object.fromEntries(
    entries.map(([name, value]) => {
      const isQuoted = typeof value === "string" && (properties[name]?.type ?? "string") !== "string";
      return [name, isQuoted ? (tryParse(value) ?? value) : value];
    }),
  );
}

/** The arguments as history keeps them: as written if they are a JSON object, else mended, else empty. */
export function storableArguments(json: string): string {
  if (isObject(tryParse(json))) return json;
  try {
    const mended = parseArguments(json);
    return isObject(mended) ? JSON.stringify(mended) : "{}";
  } catch {
    return "{}";
  }
}
