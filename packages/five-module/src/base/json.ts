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

/** Repairs four mistakes: no text at all, a Markdown code fence, a raw line break in a string, and a trailing comma. */
function repairJson(json: string): string {
  const bare = json.trim().replace(/^```(?:json)?|```$/g, "");
  if (!bare || bare === "null") return "{}";
  const escapeControls = (text: string) => text.replace(/\p{Cc}/gu, (found) => JSON.stringify(found).slice(1, -1));
  const dropTrailingCommas = (text: string) => text.replace(/,(?=\s*[}\]])/g, "");
  return splitAtQuotes(bare)
    .map((part, index) => (index % 2 ? escapeControls(part) : dropTrailingCommas(part)))
    .join('"');
}

function isCutOff(json: string): boolean {
  const parts = splitAtQuotes(json);
  const endsInsideString = parts.length % 2 === 0;
  const outsideStrings = parts.filter((_, index) => index % 2 === 0).join("");
  const count = (pattern: RegExp): number => outsideStrings.match(pattern)?.length ?? 0;
  return endsInsideString || count(/[{[]/g) > count(/[}\]]/g);
}

/** The parts at odd positions are the insides of strings. */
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
