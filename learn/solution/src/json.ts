// #from bad-calls
/** JSON from a model or a user may be broken, so it is read here. */
import { readFileSync } from "node:fs";
import { z } from "zod";

/** Returns undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

// #from mcp-failures
/** Reads a file that the user wrote. An error names the file, and says what is wrong in it. */
export function readJsonFile<Value>(file: string, schema: z.ZodType<Value>): Value {
  // `trim` also removes the byte order mark that some editors add.
  const value = parseJson(readFileSync(file, "utf8").trim());
  if (value === undefined) throw new Error(`${file} is not valid JSON in UTF-8.`);
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(`${file} cannot be used.\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
// #end
