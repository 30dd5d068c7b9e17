/**
 * A SKILL.md is YAML frontmatter between two `---` lines, then Markdown.
 *
 * Published skills need two readers. Many use folded or nested YAML, which a `key: value` reader gets wrong.
 * Others are not YAML at all, most often because of a colon in the description.
 */
import { readLeniently } from "./lenient.ts";
import { readSimpleYaml } from "./simple-yaml.ts";

export interface ParsedSkill {
  /** As the file spells it. It may be missing, and then the folder's name serves. */
  name: string | undefined;
  description: string;
  /** `disable-model-invocation`: only the user may load it. */
  manual: boolean;
  body: string;
  /** Why the lenient reader was needed, if it was. */
  warning: string | undefined;
}

type Fields = Record<string, unknown>;

/** YAML's checks slow down with the square of the number of keys. */
const MAX_FRONTMATTER = 20_000;

let yaml: Promise<typeof import("yaml")> | undefined;

/** Throws an error that says why the text is not a skill. */
export async function parseSkill(text: string): Promise<ParsedSkill> {
  const { frontmatter, body } = split(text);
  const { fields, warning } = await readFields(frontmatter);
  const field = (key: string) => asText(Object.entries(fields).find(([each]) => each.toLowerCase() === key)?.[1]);

  const description = field("description");
  if (!description) throw new Error('It has no description. Add a "description:" line that says when to use it.');
  const manual = /^(true|yes|on)\b/i.test(field("disable-model-invocation") ?? "");
  return { name: field("name"), description, manual, body, warning };
}

async function readFields(frontmatter: string): Promise<{ fields: Fields; warning?: string }> {
  const simple = readSimpleYaml(frontmatter);
  if (simple) return { fields: simple };

  yaml ??= import("yaml");
  const { parse } = await yaml;
  try {
    // "failsafe" keeps every value as text: a skill may be called 2048, or null.
    const fields: unknown = parse(frontmatter, { schema: "failsafe", logLevel: "error", prettyErrors: false });
    if (typeof fields === "string") throw new Error('A space must follow each "key:"');
    return { fields: { ...(fields as Fields) } };
  } catch (error) {
    const warning = `Its frontmatter is not valid YAML (${(error as Error).message}), so it was read line by line.`;
    return { fields: readLeniently(frontmatter), warning };
  }
}

function split(text: string): { frontmatter: string; body: string } {
  const clean = text.replace(/\r\n?/g, "\n").trimStart();
  const opening = /^---[^\S\n]*\n/.exec(clean);
  if (!opening) throw new Error('It has no frontmatter. Start it with "---", a name and a description, then "---".');

  const rest = clean.slice(opening[0].length);
  const closing = /^(---|\.\.\.)[^\S\n]*$/m.exec(rest);
  if (!closing) throw new Error('Its frontmatter never ends. Add a "---" line after it.');
  if (closing.index > MAX_FRONTMATTER) {
    throw new Error(`Its frontmatter is over ${MAX_FRONTMATTER} characters. Move the detail below the second "---".`);
  }
  return { frontmatter: rest.slice(0, closing.index), body: rest.slice(closing.index + closing[0].length).trim() };
}

/** People who write `description: [what it does]` mean text, though YAML sees a list. */
function asText(value: unknown): string | undefined {
  if (typeof value !== "object") return String(value ?? "").trim() || undefined;
  // One level only: with anchors, a list can hold itself.
  const parts = Object.entries(value ?? {}).filter(([, each]) => typeof each === "string" && each.trim());
  return asText(parts.map(([key, each]) => (Array.isArray(value) ? each : `${key}: ${each}`)).join(", "));
}
