/** Reads an `mcpServers` file. Its errors give a line and never quote it, since the line may hold a token. */
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { ConfigError, readText } from "@mini-hermes/five-module/layer";
import type { ParseError } from "jsonc-parser";
import { z } from "zod";

export interface ConfigFile {
  path: string;
  /** The hash of the same text that `entries` was parsed from, so that the file cannot change in between. */
  sha256: string;
  /** Each is checked by itself, so that one bad entry does not lose the others. */
  entries: Record<string, unknown>;
}

const MAX_BYTES = 1024 * 1024;
const SHAPE = `{ "mcpServers": { "name": { "command": "…", "args": [] } } }`;
const entries = z.record(z.string(), z.unknown()).optional();
/** VS Code calls the object `servers`. */
const schema = z.object({ mcpServers: entries, servers: entries });

export async function readConfigFile(path: string): Promise<ConfigFile> {
  const text = await read(path);
  const sha256 = createHash("sha256").update(text).digest("hex");
  const value = await parseJson(text, path);
  if (value === undefined || JSON.stringify(value) === "{}") return { path, sha256, entries: {} };

  const { mcpServers, servers } = schema.safeParse(value).data ?? {};
  if (!mcpServers && !servers) throw new ConfigError(`${path} has no "mcpServers" object. Write it as ${SHAPE}.`);
  return { path, sha256, entries: { ...servers, ...mcpServers } };
}

async function read(path: string): Promise<string> {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MAX_BYTES) throw new Error("it is over 1 MB");
    return await readText(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "ENOENT" ? "there is no such file" : message;
    throw new ConfigError(`Cannot read MCP servers from ${path}: ${cause}. Check the path.`);
  }
}

/** Editors allow comments and trailing commas in these files, so people write them. */
async function parseJson(text: string, path: string): Promise<unknown> {
  const { parse, printParseErrorCode } = await import("jsonc-parser");
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    throw new ConfigError(`${path} is nested too deeply to read. Write it as ${SHAPE}.`);
  }
  if (!errors[0]) return value;

  const line = text.slice(0, errors[0].offset).split(/\r\n?|\n/).length;
  const problem = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
  throw new ConfigError(`${path} is not valid JSON: ${problem.toLowerCase()} on line ${line}. Fix that line.`);
}
