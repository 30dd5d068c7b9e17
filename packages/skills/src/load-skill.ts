/**
 * The second and third stages: a skill's body when a task needs it, and the files beside it when the body does.
 *
 * The tool declares what it reads, so every other layer's guard applies to it as it does to `read`.
 */
import { type Tool, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { isInHistory, origin } from "./bootstrap.ts";
import type { Skill } from "./catalog.ts";
import { skillNamed } from "./names.ts";
import { fileBeside, readSkillFile, skillText } from "./skill-files.ts";

// #region tool
export function loadSkillTool(skills: Skill[]): Tool {
  return tool({
    name: "load_skill",
    description: "Load a skill from <available_skills> before doing a task that it covers, then follow it.",
    parameters: z.object({
      name: z.string(),
      file: z.string().optional().describe("Read this file of the skill instead"),
    }),
    effects({ name, file }) {
      const skill = skillNamed(skills, name);
      return [{ path: file ? fileBeside(skill, file, skills) : skill.path, access: "R" }];
    },
    run({ name, file }, { session, visible }) {
      const skill = skillNamed(skills, name);
      if (skill.manual && !session.hasNote(origin(skill))) {
        throw new Error(`Only the user can load ${skill.name}, by typing /${skill.name}.`);
      }
      if (file) return readSkillFile(fileBeside(skill, file, skills));
      if (isInHistory(skill, session)) return `${skill.name} is already in this conversation, in full.`;
      return skillText(skill, visible);
    },
  });
}
// #endregion tool
