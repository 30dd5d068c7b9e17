/**
 * The index is all that the model knows of a skill before loading it, and every request pays for it.
 *
 * So it has a budget. Descriptions shrink first, then they go, and only then are names left out.
 * A skill that is left out still loads, and a near miss in `load_skill` finds it.
 */
import type { Skill } from "./catalog.ts";
import { clip } from "./plain-text.ts";

export const INDEX_BUDGET = 8_000;

/** Tried in order. The first is the longest description that the Agent Skills specification allows. */
const DESCRIPTION_LENGTHS = [1024, 500, 250, 120, 60, 0];

export function skillIndex(skills: Skill[], budget = INDEX_BUDGET): string {
  const offered = skills.filter((skill) => !skill.manual);
  if (offered.length === 0) return "";

  for (const length of DESCRIPTION_LENGTHS) {
    const lines = entriesThatFit(offered, length, budget - block([]).length);
    if (lines.length === offered.length) return block(lines);
  }
  const more = (count: number) => `(${count} more: give load_skill a keyword to search them)`;
  const names = entriesThatFit(offered, 0, budget - block([more(offered.length)]).length);
  return block([...names, more(offered.length - names.length)]);
}

function block(lines: string[]): string {
  return ["<available_skills>", ...lines, "</available_skills>"].join("\n");
}

function entry({ name, description }: Skill, length: number): string {
  // A stranger wrote the description. On one line and without a "<", it cannot end the block or fake an entry.
  return length > 0 ? `- ${name}: ${clip(description, length).replaceAll("<", "&lt;")}` : `- ${name}`;
}

function entriesThatFit(skills: Skill[], length: number, room: number): string[] {
  const lines: string[] = [];
  let used = 0;
  for (const skill of skills) {
    const line = entry(skill, length);
    used += line.length + 1;
    if (used > room) break;
    lines.push(line);
  }
  return lines;
}
