/** Checks the arguments that a model sent to a tool. */
import { z } from "zod";

/** An optional count. `z.int().min(0)` would add both of its bounds to the schema, and so to every request. */
export const wholeNumber = z
  .number()
  .refine((value) => Number.isInteger(value) && value >= 0, "Expected a whole number that is not negative")
  .optional();

/** Models often send the `content` of a JSON file as an object or a list. For another file, a list may mean lines. */
export function acceptingJson<Args>(schema: z.ZodType<Args>): z.ZodType<Args> {
  return z.preprocess((args) => {
    const { path, content } = Object(args);
    const isJson = Array.isArray(content) ? /\.json$/i.test(path) : content && typeof content === "object";
    return isJson ? { ...Object(args), content: `${JSON.stringify(content, null, 2)}\n` } : args;
  }, schema);
}

/** Models add these to explain a call. They never change what the call does, so a tool without them ignores them. */
export function isExplanation(name: string): boolean {
  return /^(description|explanation|reason|reasoning|purpose|justification|comment|thought|intent)$/i.test(name);
}

/** Returns the checked arguments. `declared` are the names that the model was told of. */
export function parseArguments(tool: string, schema: z.ZodType, declared: string[], args: unknown): unknown {
  const parsed = schema.safeParse(args);
  if (!parsed.success) throw new Error(`Invalid arguments for ${tool}:\n${z.prettifyError(parsed.error)}`);
  if (!declared.length) return parsed.data;

  // zod drops names that it does not know. `write` with an invented `append: true` would then overwrite the file.
  const given = Object.entries(Object(args)).flatMap(([name, value]) => (value === null ? [] : name));
  const dropped = given.filter((name) => !declared.includes(name) && !(name in Object(parsed.data)));
  const unknown = dropped.filter((name) => !isExplanation(name)).join(" or ");
  if (!unknown) return parsed.data;
  throw new Error(`${tool} has no argument ${unknown}, so nothing was run. It takes: ${declared.join(", ")}.`);
}
