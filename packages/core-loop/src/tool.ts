/**
 * A tool is a function, plus what a model needs in order to call it: a name, a description and a schema.
 *
 * A tool also declares its effects, which are the paths that a call reads or writes. Step 1 does not use them.
 * Later steps add guards, which check a call before it runs. A guard reads the effects, so it works with any tool.
 */
import { z } from "zod";
import { parseArguments } from "./io/arguments.ts";
import { environmentWithoutKeys } from "./provider/keys.ts";

export interface Tool<Context = ToolContext, Args = unknown> {
  name: string;
  /** Tells the model how and when to use the tool. The model never sees the code. */
  description: string;
  jsonSchema: Record<string, unknown>;
  /** Checks the model's arguments, and throws an error that says what is wrong with them. */
  parse?(args: unknown): Args;
  /** Does the work. A result that is not a string is sent to the model as JSON. */
  run(args: Args, context: Context): unknown;
  /** The paths that a call touches. `[]` means none. A tool without `effects` is assumed to touch anything. */
  effects?(args: Args, context: Context): Effect[];
  /** The shell command that a call runs, if it runs one, so that guards can check it. */
  command?(args: Args, context: Context): string | undefined;
}

export interface Effect {
  /** Absolute, relative to `cwd`, or starting with `~/`. */
  path: string;
  /** Read, write or execute. */
  access: "R" | "W" | "X";
}

// #region tool
/** Defines a tool from one zod schema, which describes the arguments to the model, checks them, and types them. */
export function tool<Schema extends z.ZodType, Context = ToolContext>(spec: ToolSpec<Schema, Context>): Tool<Context> {
  const { parameters, ...rest } = spec;
  if (!/^[\w-]{1,64}$/.test(spec.name)) {
    throw new Error(`Providers refuse the tool name "${spec.name}". Use 1 to 64 letters, digits, "_" or "-".`);
  }
  // `$schema` only names the version of JSON Schema, which the model does not need.
  const { $schema: _unused, ...jsonSchema } = z.toJSONSchema(parameters, { io: "input" });
  const names = Object.keys(jsonSchema.properties ?? {});
  return { ...rest, jsonSchema, parse: (args) => parseArguments(spec.name, parameters, names, args) };
}
// #endregion tool

/** What you pass to `tool()`: a `Tool` that has `parameters` in place of `jsonSchema` and `parse`. */
export interface ToolSpec<Schema extends z.ZodType, Context = ToolContext>
  extends Omit<Tool<Context, z.output<Schema>>, "jsonSchema" | "parse"> {
  parameters: Schema;
}

/** Describes a tool in the form that a request to the model uses. */
export function toolDefinition({ name, description, jsonSchema }: Pick<Tool, "name" | "description" | "jsonSchema">) {
  return { type: "function" as const, function: { name, description, parameters: jsonSchema } };
}

/** Turns what a tool returned into the text that the model reads. */
export function resultText(result: unknown): string {
  const text = typeof result === "string" ? result : JSON.stringify(result);
  return text || "(no output)";
}

/** What the agent gives a tool, in addition to the model's arguments. */
export interface ToolContext {
  /** The folder that relative paths start from. */
  cwd: string;
  /** Fires when the user interrupts. A slow tool must stop then. */
  signal: AbortSignal;
  /** The environment for a child process, without API keys. */
  env(): NodeJS.ProcessEnv;
  /** Shows the person one line while the tool is still running. */
  progress(line: string): void;
  /** What this conversation has read, so that `write` notices when someone else changes one of those files. */
  seenFiles?: Map<string, string>;
}

/** The context in step 1: tools work in the current folder, and nothing interrupts them. */
export function defaultContext(): ToolContext {
  return {
    cwd: process.cwd(),
    signal: new AbortController().signal,
    env: environmentWithoutKeys,
    progress: () => {},
  };
}

/** Returns the same tools with part of their context replaced, for example `withContext(tools, { cwd: "/tmp" })`. */
export function withContext(tools: Tool[], changes: Partial<ToolContext>): Tool[] {
  return tools.map((each) => ({ ...each, run: (args, context) => each.run(args, { ...context, ...changes }) }));
}
