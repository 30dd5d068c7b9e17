/**
 * A skill is a folder with a SKILL.md file, which holds instructions for one kind of task:
 *
 *     ---
 *     name: release-notes
 *     description: Use when the user asks for release notes.
 *     ---
 *     Copy template.md, and write one line for each change.
 *
 * The YAML between the `---` lines is the frontmatter. The Markdown after it is the body.
 */
import { ConfigError, oneLine } from "@mini-hermes/five-module/layer";
import { readFrontmatter } from "./frontmatter/frontmatter.ts";

/** What we keep in memory about a skill. Its body stays on disk until the skill is loaded. */
export interface Skill {
  /** If two skills have the same name, the second gets its pack as a prefix, as in `acme:review`. */
  name: string;
  description: string;
  /** The collection of skills that it came with. The skill can also be loaded as `<pack>:<name>`. */
  pack: string;
  /** The path of its SKILL.md. */
  path: string;
  /** True if only the user may load it. The model is not told about such a skill. */
  manual: boolean;
}

export interface ParsedSkill {
  /** The name as the file spells it. If the file has none, the caller uses the folder's name. */
  name: string | undefined;
  description: string;
  /** True if the frontmatter says `disable-model-invocation: true`. */
  manual: boolean;
  body: string;
  /** Set if the frontmatter was not valid YAML, and was read line by line instead. */
  warning: string | undefined;
}

// #region parse
/** Reads the text of a SKILL.md. If the text is not a skill, it throws an error that says why. */
export async function parseSkill(text: string): Promise<ParsedSkill> {
  const { fields, body, warning } = await readFrontmatter(text);

  // The model chooses a skill by its description, so a skill without one would never be used.
  const description = fields.get("description");
  if (!description) {
    throw new ConfigError('It has no description. Add a "description:" line that says when to use it.');
  }
  const manual = /^(true|yes|on)\b/i.test(fields.get("disable-model-invocation") ?? "");
  return { name: fields.get("name"), description, manual, body, warning };
}
// #endregion parse

/** A description on one line, with no control characters, and cut to at most `maxLength` characters. */
export function shortDescription({ description }: Pick<Skill, "description">, maxLength: number): string {
  // A terminal escape sequence starts with ESC (\x1b). We remove only ESC, so the rest shows as harmless text.
  return oneLine(description.replaceAll("\x1b", ""), maxLength);
}
