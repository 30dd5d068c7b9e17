/** `read`: the shape of every tool. A description, a schema, what it touches, and a function. */
import { z } from "zod";
import { resolvePath } from "../io/paths.ts";
import { tool } from "../tool.ts";
import { wholeNumber } from "./arguments.ts";
import { readPage } from "./read-page.ts";

// #region read
export const read = tool({
  name: "read",
  description: "Read a text file. Give only path, unless you want `limit` lines from line `offset`.",
  parameters: z.object({ path: z.string(), offset: wholeNumber, limit: wholeNumber, column: wholeNumber }),
  effects: ({ path }) => [{ path, access: "R" }],
  run: ({ path, offset, limit, column }, { cwd, signal }) =>
    readPage(resolvePath(cwd, path), { offset: offset || 1, limit: limit || 2000, column }, signal),
});
// #endregion read
