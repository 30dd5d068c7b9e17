// #from skill-index
/**
 * A skill is a file of instructions for one kind of task.
 *
 * All the skills together would fill the context window, so the system prompt holds only one line about each.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import type { Layer } from "../layer.ts";
import type { MessageStore } from "../message-store.ts";
import { defineTool, type Tool } from "../tools.ts";

const Frontmatter = z.object({
  name: z.string(),
  description: z.string(),
  bootstrap: z.boolean().default(false), // #from skill-loading
});

type Skill = z.infer<typeof Frontmatter> & { body: string };

// #before skill-loading: export function skills(folder: string): Layer {
export function skills(folder: string, store: MessageStore): Layer {
  const all = findSkills(folder);
  if (all.length === 0) return {};

  return {
    systemPrompt() {
      const index = all.map(({ name, description }) => `- ${name}: ${description.trim()}`).join("\n");
      // #before skill-loading: return `You have these skills:\n${index}`;
      return `When one of these skills fits the task, call load_skill before you start:\n${index}`;
    },
    // #from skill-loading

    tools: [loadSkillTool(all)],

    // A bootstrap skill is sent without being asked for. A resumed session already holds it, so we look first.
    beforeTurn() {
      const wasSent = (body: string) => store.messages.some((message) => message.content.includes(body));
      const missing = all.filter((skill) => isBootstrap(skill) && !wasSent(skill.body));
      return missing.map((skill) => skill.body).join("\n\n");
    },
    // #end
  };
}

// #from skill-loading
/** A pack of skills named acme comes with a bootstrap skill named using-acme. */
function isBootstrap({ name, bootstrap }: Skill): boolean {
  return bootstrap || name.startsWith("using-");
}

function loadSkillTool(all: Skill[]): Tool {
  return defineTool({
    name: "load_skill",
    description: "Get the full instructions of a skill.",
    parameters: z.object({ name: z.string() }),
    effects: () => [],
    run({ name }) {
      // We look the name up in our list. Building a path from it would let the model read other files.
      const skill = all.find((skill) => skill.name === name);
      const names = all.map((skill) => skill.name).join(", ");
      if (!skill) throw new Error(`There is no skill named ${name}. The skills are: ${names}.`);
      return skill.body;
    },
  });
}
// #end

function findSkills(folder: string): Skill[] {
  if (!existsSync(folder)) return [];
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const found: Skill[] = [];
  // Sorting keeps the system prompt the same from one run to the next.
  for (const path of paths.filter((path) => basename(path) === "SKILL.md").sort()) {
    try {
      found.push(parseSkill(readFileSync(join(folder, path), "utf8")));
    } catch (error) {
      console.error(`Skipped the skill ${path}. ${error}`);
    }
  }
  return found;
}

/** A SKILL.md starts with YAML between two lines of `---`. The rest of the file is the body. */
function parseSkill(text: string): Skill {
  const [, yaml, body = ""] = text.trimStart().match(/^---\r?\n(.*?)\r?\n---(.*)$/s) ?? [];
  if (yaml === undefined) throw new Error("It does not start with frontmatter.");
  return { ...Frontmatter.parse(parseYaml(yaml)), body: body.trim() };
}
