/** Write a tool. Its one line of effects is all that the later steps need in order to guard it. */
import { appendFile } from "node:fs/promises";
import { tool } from "@mini-hermes/core-loop";
import { resolvePath } from "@mini-hermes/core-loop/parts";
import { z } from "zod";

export const append = tool({
  name: "append",
  description: "Add one line to the end of a file, and keep what is there.",
  parameters: z.object({ path: z.string(), line: z.string() }),
  effects: ({ path }) => [{ path, access: "W" }],
  async run({ path, line }, { cwd }) {
    // Guards judge the path that resolvePath gives, so the tool must open that same path.
    await appendFile(resolvePath(cwd, path), `${line}\n`);
    return `Added a line to ${path}.`;
  },
});
