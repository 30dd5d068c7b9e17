/**
 * A tool is a function plus what a model needs in order to call it: a name, a description and a schema.
 *
 * It also declares its effects. Nothing in step 1 reads them, but scheduling, plan mode, AgentIgnore,
 * permissions and checkpoints all do, so none of them keeps a list of tool names.
 */
import { z } from "zod";
import type { Image } from "./messages.ts";
import { environmentWithoutKeys } from "./provider/keys.ts";

export interface Tool<Context = ToolContext, Args = unknown> {
  name: string;
  /** How and when to use it. This is the only place where the model learns that. */
  description: string;
  jsonSchema: Record<string, unknown>;
  /** Checks the model's arguments, and throws an error that says what is wrong with them. */
  parse?(args: unknown): Args;
  /** The user's paths that a call touches. `[]` is safe at any time; a tool with no `effects` may do anything. */
  effects?(args: Args, context: Context): Effect[];
  /** The shell command that a call runs, if it runs one, so that guards can read it. */
  command?(args: Args, context: Context): string | undefined;
  /** Never runs beside another call, even if it only reads. */
  alone?: boolean;
  /** The unified diff that the call would make, for the person who is asked to approve it. */
  preview?(args: Args, context: Context): string | undefined | Promise<string | undefined>;
  /** True if the tool starts its command through `context.wrapCommand`, so that a layer can sandbox it. */
  usesWrapCommand?: boolean;
  /** True if the result must stay in history when old tool results are pruned. */
  keepResult?: boolean;
  /** A result that is not a string reaches the model as JSON. */
  run(args: Args, context: Context): unknown;
}

/** One zod schema gives the model its JSON Schema, checks the arguments, and types them for `run`. */
export function tool<Schema extends z.ZodType, Context = ToolContext>(spec: ToolSpec<Schema, Context>): Tool<Context> {
  const { parameters, ...rest } = spec;
  if (!/^[\w-]{1,64}$/.test(spec.name)) {
    throw new Error(`Providers refuse the tool name "${spec.name}". Use 1 to 64 letters, digits, "_" or "-".`);
  }
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(parameters, { io: "input" });
  const parse = (args: unknown): z.output<Schema> => {
    const parsed = parameters.safeParse(args);
    if (!parsed.success) throw new Error(`Invalid arguments for ${spec.name}:\n${z.prettifyError(parsed.error)}`);
    return parsed.data;
  };
  return { ...rest, jsonSchema, parse };
}

export interface ToolSpec<Schema extends z.ZodType, Context = ToolContext>
  extends Omit<Tool<Context, z.output<Schema>>, "jsonSchema" | "parse"> {
  parameters: Schema;
}

export interface Effect {
  /** Absolute, relative to `cwd`, or starting with `~/`. */
  path: string;
  access: "R" | "W" | "X";
}

export interface ToolContext {
  cwd: string;
  /** Fires when the user interrupts. A tool that takes time must stop then. */
  signal: AbortSignal;
  /** The environment for a child process. It holds no provider keys. */
  env(): NodeJS.ProcessEnv;
  /** Shows the person one line while the tool is still running. */
  progress(line: string): void;
  /** Whether a listing or a search may show the name, or the content, of this absolute path. */
  visible(path: string, part: "name" | "content"): boolean;
  /** The command to start in place of `argv`, such as the same one inside a sandbox. */
  wrapCommand(argv: string[]): string[];
  /** Reports that the tool worked but what it ran failed, such as a command with a non-zero exit code. */
  markFailed?(): void;
  /** Sends an image to the model together with the result. */
  attachImage?(image: Image): void;
  /** Shows a unified diff to the person. The model does not see it. */
  showDiff?(unifiedDiff: string): void;
}

/** The same tools, working in another folder, or with another signal or listener. */
export function withContext(tools: Tool[], context: Partial<ToolContext>): Tool[] {
  return tools.map((each) => ({ ...each, run: (args, given) => each.run(args, { ...given, ...context }) }));
}

/** Step 1 restricts nothing. */
export function toolContext(): ToolContext {
  return {
    cwd: process.cwd(),
    signal: new AbortController().signal,
    env: environmentWithoutKeys,
    progress: () => {},
    visible: () => true,
    wrapCommand: (argv) => argv,
  };
}

export function resultText(result: unknown): string {
  return (typeof result === "string" ? result : JSON.stringify(result)) || "(no output)";
}

/** A tool as a request describes it to the model. */
export function toolDefinition({ name, description, jsonSchema }: Pick<Tool, "name" | "description" | "jsonSchema">) {
  return { type: "function" as const, function: { name, description, parameters: jsonSchema } };
}
