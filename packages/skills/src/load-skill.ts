/**
 * There are three ways for a skill's body to enter the conversation:
 *
 * 1. The model calls `load_skill`, because a description in the index fits its task.
 * 2. The user types the skill's command, such as `/release-notes`.
 * 3. The skill is a bootstrap skill, which tells the model how to use the other skills of its pack (its collection).
 *    The model would not know that it needs this skill, so we add it before the first turn.
 */
import { dirname, sep } from "node:path";
import { type Session, type Tool, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { skillNamed } from "./catalog/names.ts";
import { listSkillFiles, pathInsideSkill, readIfVisible, readSkillFile } from "./catalog/skill-files.ts";
import { parseSkill, type Skill } from "./skill.ts";

// #region tool
export function loadSkillTool(skills: Skill[]): Tool {
  return tool({
    name: "load_skill",
    description: "Load a skill from <available_skills> before doing a task that it covers, then follow it.",
    parameters: z.object({
      name: z.string(),
      file: z.string().optional().describe("Read this file of the skill instead"),
    }),
    // Old tool results are pruned when history gets long, but the model needs these instructions until it is done.
    keepResult: true,
    // Because the tool declares what it reads, the guards of other layers apply to it as they do to `read`.
    effects({ name, file }) {
      const skill = skillNamed(skills, name);
      const path = file ? pathInsideSkill(skill, file, skills) : skill.path;
      return [{ path, access: "R" }];
    },
    async run({ name, file }, { session, visible }) {
      const skill = skillNamed(skills, name);
      const wasAddedAsNote = session.hasNote(noteOrigin(skill));
      // Once the user has loaded a manual skill with its command, the model may read that skill's files.
      if (skill.manual && !wasAddedAsNote) {
        throw new Error(`Only the user can load ${skill.name}, by typing /${skill.name}.`);
      }
      if (file) return readSkillFile(pathInsideSkill(skill, file, skills));
      if (isBootstrap(skill) && wasAddedAsNote) return `${skill.name} is already in this conversation, in full.`;
      return skillText(skill, visible);
    },
  });
}
// #endregion tool

// #region bootstrap
/** Runs before every turn, but adds each bootstrap skill only once. */
export async function addBootstrapSkills(skills: Skill[], session: Session): Promise<void> {
  for (const skill of skills.filter(isBootstrap)) await addSkillNote(skill, session);
}

/** Adds a skill to history as a note: a message that the user did not type. Its `origin` says who added it. */
export async function addSkillNote(skill: Skill, session: Session, editBody?: EditBody): Promise<void> {
  const origin = noteOrigin(skill);
  // We look for the note in history. A flag in a variable would be lost when the session is resumed.
  if (isBootstrap(skill) && session.hasNote(origin)) return;

  const text = await skillText(skill, session.visible, editBody);
  // Compression copies a pinned note word for word, so a summary never replaces a bootstrap skill.
  session.note({ origin, text, pinned: isBootstrap(skill) });
}
// #endregion bootstrap

/** A slash command uses this to put the user's arguments into the body. */
type EditBody = (body: string) => string;

/** What the model reads. The file is read again each time, so an edit to a skill needs no restart. */
async function skillText(skill: Skill, visible: Session["visible"], editBody?: EditBody): Promise<string> {
  const { body } = await parseSkill(await readIfVisible(skill.path, visible));
  const files = await listSkillFiles(skill, visible);

  const header = [`Skill ${skill.name}. Its paths are relative to ${dirname(skill.path)}`];
  if (files.length > 0) header.push(`Its files: ${files.join(", ")}`);
  if (!editBody && body.includes("$ARGUMENTS")) header.push("$ARGUMENTS stands for the task that you were given.");
  return `${header.join("\n")}\n\n${editBody ? editBody(body) : body}`;
}

/** By convention, the bootstrap skill of the pack "acme" is called "using-acme". */
function isBootstrap({ name, pack, path, manual }: Skill): boolean {
  if (manual) return false;
  // The Superpowers pack is often copied into a folder with another name.
  if (name === "using-superpowers") return true;
  // `.agents/skills` is not a pack called "agents", so a skill "using-agents" in it is an ordinary skill.
  const isInDotFolder = path.includes(`${sep}.${pack}${sep}`);
  return name === `using-${pack}` && !isInDotFolder;
}

function noteOrigin(skill: Skill): string {
  return `skill:${skill.name}`;
}
