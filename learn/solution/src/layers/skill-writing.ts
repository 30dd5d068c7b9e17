// #from skill-writing
/**
 * The agent writes down what it has learned as a skill. A skill instructs every later session, and the model may have
 * copied it from a file that an attacker wrote. So the user reads each one before it is saved.
 */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify as toYaml } from "yaml";
import { z } from "zod";
import type { Layer } from "../layer.ts";
import { defineTool } from "../tools.ts";
import type { Ask } from "./approval.ts";

export function skillWriting(folder: string, ask: Ask): Layer {
  const saveSkill = defineTool({
    name: "save_skill",
    description:
      "Save the steps of a task as a skill for later sessions. " +
      "Use it when you have found a way to do something that was hard to find and will be needed again.",
    parameters: z.object({
      // The name becomes a folder, so it must not be able to hold `/` or `..`.
      name: z.string().regex(/^[a-z0-9-]{1,64}$/),
      description: z.string().min(1).describe("When to use the skill."),
      body: z.string().min(1).describe("The instructions, in Markdown."),
    }),
    // This tool asks the user itself, so the approval layer does not need to.
    effects: () => [],
    async run({ name, description, body }) {
      const file = join(folder, name, "SKILL.md");
      if (existsSync(file)) throw new Error(`A skill named ${name} already exists. Choose another name.`);

      // A description may hold a colon or a line break, so a library writes the YAML.
      const text = `---\n${toYaml({ name, description }, { lineWidth: 0 })}---\n\n${body}\n`;
      if (!(await ask(`${text}\nSave this as ${file}?`))) return "DENIED: The user does not want this skill.";
      mkdirSync(join(folder, name), { recursive: true });
      writeFileSync(file, text);
      return `Saved. The skill ${name} will be listed from the next run on.`;
    },
  });

  return { tools: [saveSkill] };
}
