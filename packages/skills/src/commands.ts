/** `/skills` lists what was found, and `/<name>` loads a skill without waiting for the model to choose it. */
import type { Command, CommandResult, Session } from "@mini-hermes/five-module/layer";
import { addToHistory } from "./bootstrap.ts";
import type { Catalog, Skill } from "./catalog.ts";
import { skillNamed } from "./names.ts";
import { clip } from "./plain-text.ts";
import { problemLine } from "./report.ts";

export function skillCommands(catalog: Catalog): Command[] {
  const { skills } = catalog;
  const list: Command = {
    name: "skills",
    usage: "[name] [task]",
    description: "List the skills, or use one",
    run(args, { session }) {
      // This reaches a skill whose own command is taken, such as one called "plan" or "help".
      const [, name, task = ""] = /^\s*(\S+)(.*)$/s.exec(args) ?? [];
      return name ? use(skillNamed(skills, name), task, session) : listing(catalog);
    },
  };
  const byName = (skill: Skill): Command => ({
    name: skill.name,
    usage: "[task]",
    description: clip(skill.description, 80),
    run: (task, { session }) => use(skill, task, session),
  });
  return [list, ...skills.filter(({ name }) => name !== "skills" && name !== "drafts").map(byName)];
}

async function use(skill: Skill, task: string, session: Session): Promise<CommandResult> {
  await addToHistory(skill, session);
  return { text: `Loaded ${skill.name}.`, prompt: task.trim() || `Use the ${skill.name} skill.` };
}

function listing({ skills, problems }: Catalog): string {
  const width = Math.min(30, Math.max(0, ...skills.map(({ name }) => name.length)));
  const lines = skills.map(({ name, description }) => `/${name.padEnd(width)}  ${clip(description, 76 - width)}`);
  const found = lines.join("\n") || "No skills. Add one as .agents/skills/<name>/SKILL.md, then start a new session.";
  return [found, problems.map(problemLine).join("\n")].filter(Boolean).join("\n\n");
}
