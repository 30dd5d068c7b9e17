/** Checks the arguments that a model sent to a tool. */
import { z } from "zod";

/** An optional count. `z.int().min(0)` would add both of its bounds to the schema, and so to every request. */
export const wholeNumber = z
  .number()
  .refine((value) => Number.isInteger(value) && value >= 0, "Expected a whole number that is not negative")
  .optional();

/** The text of a file. Models often send the content of a JSON file as an object, which can only mean its JSON. */
export const fileContent = z.preprocess(
  (value) => (typeof value === "object" && value !== null ? `${JSON.stringify(value, null, 2)}\n` : value),
  z.string(),
);

/** Returns the checked arguments. An extra one such as `description` is dropped, but a misspelt one is an error. */
export function parseArguments<Schema extends z.ZodType>(
  tool: string,
  schema: Schema,
  args: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(args);
  if (!parsed.success) throw new Error(`Invalid arguments for ${tool}:\n${z.prettifyError(parsed.error)}`);
  if (!(schema instanceof z.ZodObject)) return parsed.data;

  const declared = Object.keys(schema.shape);
  const given = Object.entries(args as object).flatMap(([name, value]) => (value === null ? [] : name));
  const dropped = given.filter((name) => !Object.hasOwn(parsed.data as object, name));
  const misspelt = dropped.find((name) => misspeltArgument(name, declared, given));
  if (!misspelt) return parsed.data;
  throw new Error(`${tool} has no argument ${misspelt}, so nothing was run. It takes: ${declared.join(", ")}.`);
}

/** The declared argument that `name` was probably meant to be, such as `timeout` for `timeout_ms` or `timout`. */
function misspeltArgument(name: string, declared: string[], given: string[]): string | undefined {
  const simplify = (text: string): string => text.toLowerCase().replace(/[_-]/g, "");
  const typed = simplify(name);
  return declared.find((candidate) => {
    const real = simplify(candidate);
    if (given.includes(candidate) || real.length < 3) return false;
    return typed.startsWith(real) || typed.endsWith(real) || differByOneLetter(typed, real);
  });
}

/** True if one letter was added, removed or changed, or two neighbours were swapped. */
function differByOneLetter(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const sameAfter = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && sameAfter(2, 2);
  return sameAfter(1, 0) || sameAfter(0, 1) || sameAfter(1, 1) || isSwap;
}
