/**
 * Reads JSON that may be broken, because it comes from a model, a server or a half-written file.
 *
 * In a tool call's arguments, a mistake with only one possible meaning is repaired. Missing text is never made up:
 * closing a cut-off string would turn "delete them only after the audit" into "delete them".
 */
export function tryParse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// #region parse
export function parseArguments(json: string): unknown {
  const value = tryParse(json) ?? tryParse(repairJson(json));
  // Some servers encode the object twice.
  if (typeof value === "string") return tryParse(value) ?? value;
  if (value !== undefined) return value;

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

/** The arguments as history keeps them. A provider refuses a history whose arguments are not a JSON object. */
export function storableArguments(json: string): string {
  if (isObject(tryParse(json))) return json;
  try {
    const repaired = parseArguments(json);
    return isObject(repaired) ? JSON.stringify(repaired) : "{}";
  } catch {
    return "{}";
  }
}

/** A string, whose closing quote may be missing. The first choice skips an escaped quote that is outside any string. */
const STRING = /\\.|"[^"\\]*(?:\\.[^"\\]*)*("?)/gs;
const STRING_OR_TRAILING_COMMA = new RegExp(`${STRING.source}|,(?=\\s*[}\\]])`, "gs");

/** Repairs four mistakes: no text at all, a Markdown code fence, a raw line break in a string, and a trailing comma. */
function repairJson(json: string): string {
  const bare = json.trim().replace(/^```(?:json)?|```$/g, "");
  if (!bare || bare === "null") return "{}";
  const escapeControls = (text: string) => text.replace(/\p{Cc}/gu, (found) => JSON.stringify(found).slice(1, -1));
  return bare.replace(STRING_OR_TRAILING_COMMA, (found) => (found === "," ? "" : escapeControls(found)));
}

function isCutOff(json: string): boolean {
  // A string that is never closed counts as one more open bracket.
  const outsideStrings = json.replace(STRING, (_, closingQuote) => (closingQuote === "" ? "[" : ""));
  const count = (pattern: RegExp): number => outsideStrings.match(pattern)?.length ?? 0;
  return count(/[{[]/g) > count(/[}\]]/g);
}
