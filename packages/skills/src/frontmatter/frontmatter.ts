/**
 * Reads the YAML frontmatter at the top of a Markdown file.
 *
 * Many published skills have frontmatter that is not valid YAML, most often because the description contains
 * a colon. When the YAML library refuses a file, we read its `key: value` lines instead and give a warning.
 */
import { ConfigError } from "@mini-hermes/five-module/layer";

export interface MarkdownFile {
  /** The fields that have a value, as text. The keys are in lower case. */
  fields: Map<string, string>;
  body: string;
  /** Set if the frontmatter was not valid YAML. */
  warning?: string;
}

/** The YAML library's time grows with the square of the number of keys. */
const MAX_FRONTMATTER = 20_000;
const OPENING_LINE = /^---[^\S\n]*\n/;
const CLOSING_LINE = /^(---|\.\.\.)[^\S\n]*$/m;

/** The library is slow to load, so an agent with no skills never loads it. */
let yamlLibrary: Promise<typeof import("yaml")> | undefined;

/** Throws if the text has no frontmatter, unless `optional` is set. */
export async function readFrontmatter(text: string, { optional = false } = {}): Promise<MarkdownFile> {
  const clean = text.replace(/\r\n?/g, "\n").trimStart();
  if (!OPENING_LINE.test(clean)) {
    if (optional) return { fields: new Map(), body: clean.trim() };
    throw new ConfigError('It has no frontmatter. Start it with "---", a name and a description, then "---".');
  }
  const { frontmatter, body } = splitAtFrontmatter(clean);

  yamlLibrary ??= import("yaml");
  const { parse } = await yamlLibrary;
  try {
    // The "failsafe" schema keeps every value as text, because a skill may be called 2048 or null.
    const parsed: unknown = parse(frontmatter, { schema: "failsafe", logLevel: "error", prettyErrors: false });
    if (typeof parsed === "string") throw new Error('A space must follow each "key:"');
    return { fields: textFields(Object.entries(parsed ?? {})), body };
  } catch (error) {
    const warning = `Its frontmatter is not valid YAML (${(error as Error).message}), so it was read line by line.`;
    return { fields: textFields(readLineByLine(frontmatter)), body, warning };
  }
}

function splitAtFrontmatter(text: string): { frontmatter: string; body: string } {
  const rest = text.replace(OPENING_LINE, "");
  const closing = CLOSING_LINE.exec(rest);
  if (!closing) throw new ConfigError('Its frontmatter never ends. Add a "---" line after it.');
  if (closing.index > MAX_FRONTMATTER) {
    throw new ConfigError(`Its frontmatter is over ${MAX_FRONTMATTER} characters. Move the detail into the body.`);
  }
  return { frontmatter: rest.slice(0, closing.index), body: rest.slice(closing.index + closing[0].length).trim() };
}

/** A key starts a line that is not indented, and its value runs until the next key. */
function readLineByLine(frontmatter: string): [string, string][] {
  const lines = frontmatter.split("\n").filter((line) => line.trim() && !line.startsWith("#"));
  const margin = lines[0]?.search(/\S/) ?? 0;
  const fields = new Map<string, string[]>();
  let valueLines: string[] = [];

  for (const line of lines) {
    const isIndented = line.search(/\S/) > margin;
    const key = isIndented ? null : /^\s*([\w-]+)\s*[:：]/.exec(line);
    if (key?.[1]) {
      valueLines = [];
      fields.set(key[1], valueLines);
    }
    valueLines.push(line.slice(key?.[0].length).trim());
  }
  return [...fields].map(([key, value]) => [key, withoutYamlMarks(value.join(" "))]);
}

/** Removes the `|` or `>` that starts a block, and the quotes around a value. */
function withoutYamlMarks(value: string): string {
  const text = value.replace(/^[|>][+-]?(\s|$)/, "").trim();
  return /^(["']).*\1$/.test(text) ? text.slice(1, -1) : text;
}

function textFields(entries: [string, unknown][]): Map<string, string> {
  const fields = new Map<string, string>();
  for (const [key, value] of entries) {
    const text = asText(value).trim();
    if (text && !fields.has(key.toLowerCase())) fields.set(key.toLowerCase(), text);
  }
  return fields;
}

/** People who write `description: [what it does]` mean text, although YAML sees a list. */
function asText(value: unknown): string {
  if (typeof value !== "object") return String(value ?? "");
  // We go only one level deep, because YAML anchors can make a list that contains itself.
  const items = Object.entries(value ?? {}).filter(([, item]) => typeof item === "string" && item.trim());
  return items.map(([key, item]) => (Array.isArray(value) ? item : `${key}: ${item}`)).join(", ");
}
