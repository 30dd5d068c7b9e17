/** `head`: a cheap look at a file before paying for all of it. */
import { z } from "zod";
import { resolvePath } from "../io/paths.ts";
import { tool } from "../tool.ts";
import { wholeNumber } from "./arguments.ts";
import { readPage } from "./read-page.ts";

export const head = tool({
  name: "head",
  description: "A file's first lines (default 10).",
  parameters: z.object({ path: z.string(), lines: wholeNumber }),
  effects: ({ path }) => [{ path, access: "R" }],
  run: ({ path, lines }, { cwd, signal }) =>
    readPage(resolvePath(cwd, path), { offset: 1, limit: lines || 10 }, signal),
});
