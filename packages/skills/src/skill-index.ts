/**
 * The index is the list of skills in the system prompt. It is all that the model knows about a skill
 * before it loads one:
 *
 *     <available_skills>
 *     - release-notes: Use when the user asks for release notes.
 *     </available_skills>
 *
 * The index is sent with every request, so it has a budget. If it is too long, we first shorten the descriptions,
 * then drop them, and only then leave out names. The model can still find such a skill through `load_skill`.
 */
import { type Skill, shortDescription } from "./skill.ts";

/** In characters. */
export const DEFAULT_INDEX_BUDGET = 8_000;

/** These are tried in order. The Agent Skills specification allows 1,024 characters, and 0 means names only. */
const DESCRIPTION_LENGTHS = [1024, 500, 250, 120, 60, 0];

// #region index
export function skillIndex(skills: Skill[], budget = DEFAULT_INDEX_BUDGET): string {
  const offered = skills.filter((skill) => !skill.manual);
  if (offered.length === 0) return "";

  const room = budget - withTags([]).length;
  for (const descriptionLength of DESCRIPTION_LENGTHS) {
    const lines = linesThatFit(offered, descriptionLength, room);
    if (lines.length === offered.length) return withTags(lines);
  }

  // Even the names alone are too long. List as many as fit, and say how many are missing.
  const roomForNames = budget - withTags([moreSkillsLine(offered.length)]).length;
  const names = linesThatFit(offered, 0, roomForNames);
  return withTags([...names, moreSkillsLine(offered.length - names.length)]);
}
// #endregion index

function linesThatFit(skills: Skill[], descriptionLength: number, room: number): string[] {
  const lines: string[] = [];
  let used = 0;
  for (const skill of skills) {
    const line = indexLine(skill, descriptionLength);
    used += line.length + "\n".length;
    if (used > room) break;
    lines.push(line);
  }
  return lines;
}

function indexLine(skill: Skill, descriptionLength: number): string {
  if (descriptionLength === 0) return `- ${skill.name}`;
  // Anyone may have written the description. Escaping "<" stops it from closing the <available_skills> tag.
  const description = shortDescription(skill, descriptionLength).replaceAll("<", "&lt;");
  return `- ${skill.name}: ${description}`;
}

function moreSkillsLine(count: number): string {
  return `(${count} more: give load_skill a keyword to search them)`;
}

function withTags(lines: string[]): string {
  return ["<available_skills>", ...lines, "</available_skills>"].join("\n");
}
