/** Parses the settings file. An error gives the line and the setting, but never the text, which may hold a key. */
import { dirname } from "node:path";
import { ConfigError } from "@mini-hermes/five-module";
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { z } from "zod";
import { type Settings, settingsSchema, VERSION } from "./settings-schema.ts";

/** The parser is recursive, so a file that is nested thousands deep would overflow the stack. */
const MAX_DEPTH = 100;

export function parseSettings(text: string, path: string): Settings {
  const at = (offset = 0): string => `${path}, line ${text.slice(0, offset).split("\n").length}`;
  const tooDeep = offsetOfTooDeep(text);
  if (tooDeep !== undefined) {
    throw new ConfigError(`${at(tooDeep)}: this is nested more than ${MAX_DEPTH} deep. Remove the extra brackets.`);
  }

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const problem = printParseErrorCode(errors[0].error).replace(/(?<=.)[A-Z]/g, " $&");
    throw new ConfigError(
      `${at(errors[0].offset)}: this is not valid JSON (${problem.toLowerCase()}). Correct that line.`,
    );
  }
  if (!tree) return {};

  const repeated = repeatedKey(tree);
  if (repeated) throw new ConfigError(`${at(repeated.offset)}: "${repeated.value}" is set twice. Keep one of them.`);

  const value = getNodeValue(tree);
  if (value?.version > VERSION) {
    throw new ConfigError(
      `${path} has version ${value.version}, and this program reads ${VERSION}. Update mini-hermes.`,
    );
  }

  const schema = settingsSchema(dirname(path));
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;

  const mistakes = parsed.error.issues.map((issue) => {
    const isUnknown = issue.code === "unrecognized_keys";
    const keys = [...issue.path, ...(isUnknown ? issue.keys.slice(0, 1) : [])] as (string | number)[];
    const problem = isUnknown
      ? `there is no such setting. Choose from ${knownKeys(schema, issue.path).join(", ")}`
      : issue.message.replace(/^Invalid input: /, "");
    return `${at(findNodeAtLocation(tree, keys)?.offset)}: ${z.core.toDotPath(keys) || "the file"}: ${problem}.`;
  });
  throw new ConfigError(mistakes.join("\n"));
}

function offsetOfTooDeep(text: string): number | undefined {
  const scanner = createScanner(text, true);
  const openBrackets: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const first = text[scanner.getTokenOffset()];
    if (first === "{" || first === "[") openBrackets.push(first === "{" ? "}" : "]");
    else if (first === openBrackets.at(-1)) openBrackets.pop();
    if (openBrackets.length > MAX_DEPTH) return scanner.getTokenOffset();
  }
  return undefined;
}

/** Finds a key that appears twice in one object. A JSON parser would silently use only the later value. */
function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<string>();
  for (const child of children) {
    const key = type === "object" ? child.children?.[0] : undefined;
    const found = key && seen.has(key.value) ? key : repeatedKey(child);
    if (found) return found;
    seen.add(key?.value);
  }
  return undefined;
}

function knownKeys(schema: unknown, path: PropertyKey[]): string[] {
  if (schema instanceof z.ZodOptional) return knownKeys(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return knownKeys(schema.element, path.slice(1));
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => knownKeys(option, path));
  if (!(schema instanceof z.ZodObject)) return [];
  return path.length ? knownKeys(schema.shape[String(path[0])], path.slice(1)) : Object.keys(schema.shape);
}
