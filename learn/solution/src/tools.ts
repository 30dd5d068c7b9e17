// #from loop
/** A tool is a function, with a name, a description and a schema that tell the model how to call it. */
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type OpenAI from "openai";
import { z } from "zod";

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  // #from hard-plan
  /** The files that a call would touch. A tool that does not say could touch any file. */
  effects?(args: Args): Effect[];
  // #end
  run(args: Args): string | Promise<string>;
}

// #from hard-plan
export interface Effect {
  access: "R" | "W";
  /** An absolute path. */
  path: string;
}
// #end

const read = defineTool({
  name: "read",
  description: "Read a text file.",
  parameters: z.object({ path: z.string() }),
  effects: ({ path }) => [{ access: "R", path: resolve(path) }], // #from hard-plan
  run: ({ path }) => readFileSync(resolve(path), "utf8"),
});

// #from tools
const write = defineTool({
  name: "write",
  description: "Create a text file, or replace all of its content.",
  parameters: z.object({ path: z.string(), content: z.string() }),
  effects: ({ path }) => [{ access: "W", path: resolve(path) }], // #from hard-plan
  run({ path, content }) {
    const file = resolve(path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return `Wrote ${content.length} characters to ${path}.`;
  },
});

const bash = defineTool({
  name: "bash",
  description: "Run a shell command in the project folder.",
  parameters: z.object({ command: z.string() }),
  run({ command }) {
    // A command such as `env` would otherwise show our API key to the model.
    const env = { ...process.env, OPENAI_API_KEY: undefined };
    const result = spawnSync("bash", ["-c", command], { env, encoding: "utf8", timeout: 60_000 });
    if (result.error) throw result.error;
    return `${result.stdout}${result.stderr}\nExit code: ${result.status}`;
  },
});
// #end

// #before tools: export const BUILT_IN_TOOLS: Tool[] = [read];
export const BUILT_IN_TOOLS: Tool[] = [read, write, bash];

/** Lets TypeScript work out the type of a tool's arguments from its schema. */
export function defineTool<Args>(tool: Tool<Args>): Tool<Args> {
  return tool;
}

/** What the model is told about a tool. It never sees the code. */
export function declare({ name, description, parameters }: Tool): OpenAI.ChatCompletionTool {
  return { type: "function", function: { name, description, parameters: z.toJSONSchema(parameters, { io: "input" }) } };
}
