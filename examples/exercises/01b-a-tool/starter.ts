/**
 * Exercise 1b. Write a tool.
 *
 * Finish `append {path, line}`, which adds one line to the end of a file and makes the file if there is none.
 * Give it a description, a schema and effects. A relative path starts from `cwd` in the second argument of `run`.
 */
import { tool } from "@mini-hermes/core-loop";
import { z } from "zod";

export const append = tool({
  name: "append",
  description: "",
  parameters: z.object({}),
  run: () => "Nothing was appended.",
});
