/** The layer's slash commands: `/skills`, `/drafts`, one for each skill, and one for each file in `.claude/commands`. */
import type { Command, CommandResult, Session } from "@mini-hermes/five-module/layer";
import type { Catalog } from "../catalog/find-skills.ts";
import type { FolderOptions } from "../catalog/folders.ts";
import { safeName, skillNamed } from "../catalog/names.ts";
import { draftsCommand } from "../drafts/command.ts";
import { addSkillNote } from "../load-skill.ts";
import { type Skill, shortDescription } from "../skill.ts";
import { commandsFromFiles, fillArguments } from "./command-files.ts";
import { problemLine } from "./report.ts";

const BUILT_IN = ["skills", "drafts"];

export async function slashCommands(catalog: Catalog, options: FolderOptions, session: Session): Promise<Command[]> {
  const skills = catalog.skills.filter(({ name }) => !BUILT_IN.includes(name));
  const takenNames = [...BUILT_IN, ...skills.map(({ name }) => name)];
  const fromFiles = await commandsFromFiles(options, takenNames, session);
  return [draftsCommand(options), skillsCommand(catalog, fromFiles), ...skills.map(commandForSkill), ...fromFiles];
}

/** `/skills <name>` also reaches a skill or a command file whose own command is taken, such as "plan" or "help". */
function skillsCommand(catalog: Catalog, fileCommands: Command[]): Command {
  return {
    name: "skills",
    usage: "[name] [task]",
    description: "List the skills, or use one",
    run(args, context) {
      const [, name, task = ""] = /^\s*(\S+)(.*)$/s.exec(args) ?? [];
      if (!name) return listSkills(catalog);
      const fileCommand = fileCommands.find((command) => command.name === safeName(name));
      if (fileCommand) return fileCommand.run(task, context);
      return useSkill(skillNamed(catalog.skills, name), task, context.session);
    },
  };
}

function commandForSkill(skill: Skill): Command {
  return {
    name: skill.name,
    usage: "[task]",
    description: shortDescription(skill, 80),
    // There may be a thousand skills, so /help leaves them to /skills.
    unlisted: true,
    run: (task, { session }) => useSkill(skill, task, session),
  };
}

async function useSkill(skill: Skill, task: string, session: Session): Promise<CommandResult> {
  await addSkillNote(skill, session, (body) => fillArguments(body, task));
  return { text: `Loaded ${skill.name}.`, prompt: task.trim() || `Use the ${skill.name} skill.` };
}

function listSkills({ skills, problems }: Catalog): string {
  const width = Math.min(30, Math.max(0, ...skills.map(({ name }) => name.length)));
  const lines = skills.map((skill) => `/${skill.name.padEnd(width)}  ${shortDescription(skill, 76 - width)}`);
  if (skills.length === 0)
    lines.push("No skills. Add one as .agents/skills/<name>/SKILL.md, then start a new session.");
  if (problems.length > 0) lines.push("", ...problems.map(problemLine));
  return lines.join("\n");
}
