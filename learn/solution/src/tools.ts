// #from loop
/** A tool is a function, with a name, a description and a schema that tell the model how to call it. */
// #until time-limit
// import { spawnSync } from "node:child_process";
// #end
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type OpenAI from "openai";
import { z } from "zod";
import { runCommand } from "./shell.ts";

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  // #from mcp
  /** The schema that the model is shown, if someone else wrote it. Otherwise it is made from `parameters`. */
  jsonSchema?: Record<string, unknown>;
  // #end
  // #from approval
  /** The files that a call would touch. A tool that does not say could touch any file. */
  effects?(args: Args): Effect[];
  // #end
  // #before time-limit: run(args: Args): string | Promise<string>;
  run(args: Args, context: ToolContext): string | Promise<string>;
}

// #from time-limit
/** What a running tool knows about the agent. */
export interface ToolContext {
  /** Aborted when the user interrupts the turn. */
  signal: AbortSignal;
  // #from path-rules
  /** True for a file that the model must not see. */
  isHidden(path: string): boolean;
  // #end
  // #from typed-answer
  /** Ends the turn when the calls of this reply have their results. */
  endTurn(): void;
  // #end
}
// #end

// #from approval
export interface Effect {
  access: "R" | "W";
  /** An absolute path. */
  path: string;
}
// #end

// #until code-tools
// const read = defineTool({
//   name: "read",
//   description: "Read a text file.",
//   parameters: z.object({ path: z.string() }),
//   run: ({ path }) => readFileSync(resolve(path), "utf8"),
// });
// #end
// #from code-tools
const read = defineTool({
  name: "read",
  description: "Read a text file. For a long one, ask for `limit` lines from line `offset`. The first line is 1.",
  parameters: z.object({ path: z.string(), offset: z.int().min(1).default(1), limit: z.int().min(1).optional() }),
  effects: ({ path }) => [{ access: "R", path: resolve(path) }], // #from approval
  run({ path, offset, limit = Infinity }) {
    const lines = readFileSync(resolve(path), "utf8").split(/(?<=\n)/);
    const page = lines.slice(offset - 1, offset - 1 + limit);
    if (page.length === lines.length) return page.join("");
    return `${page.join("")}\n[${page.length} lines from line ${offset}. The file has ${lines.length} lines.]`;
  },
});
// #end

// #from tools
const write = defineTool({
  name: "write",
  description: "Create a text file, or replace all of its content.",
  parameters: z.object({ path: z.string(), content: z.string() }),
  effects: ({ path }) => [{ access: "W", path: resolve(path) }], // #from approval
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
  // #until time-limit
  // run({ command }) {
  //   // A command such as `env` would otherwise show our API key to the model.
  //   const env = { ...process.env, OPENAI_API_KEY: undefined };
  //   const result = spawnSync("bash", ["-c", command], { env, encoding: "utf8", timeout: 60_000 });
  //   if (result.error) throw result.error;
  //   return `${result.stdout}${result.stderr}\nExit code: ${result.status}`;
  // },
  // #end
  run: async ({ command }, { signal }) => (await runCommand(command, signal)).output, // #from time-limit
});
// #end

// #before tools: export const BUILT_IN_TOOLS: Tool[] = [read];
export const BUILT_IN_TOOLS: Tool[] = [read, write, bash];

/** Lets TypeScript work out the type of a tool's arguments from its schema. */
export function defineTool<Args>(tool: Tool<Args>): Tool<Args> {
  return tool;
}

/** What the model is told about a tool. It never sees the code. */
// #before mcp: export function declare({ name, description, parameters }: Tool): OpenAI.ChatCompletionTool {
export function declare({ name, description, parameters, jsonSchema }: Tool): OpenAI.ChatCompletionTool {
  // #before mcp: const schema = z.toJSONSchema(parameters, { io: "input" });
  const schema = jsonSchema ?? z.toJSONSchema(parameters, { io: "input" });
  return { type: "function", function: { name, description, parameters: schema } };
}
