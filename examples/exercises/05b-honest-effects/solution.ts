/** Declare effects honestly. A move removes the source, which is W, and lets its content be seen elsewhere, which is R. */
import { rename } from "node:fs/promises";
import { resolvePath, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";

export const move = tool({
  name: "move",
  description: "Move or rename a file or folder.",
  parameters: z.object({ from: z.string(), to: z.string() }),
  effects: ({ from, to }) => [
    { path: from, access: "R" },
    { path: from, access: "W" },
    { path: to, access: "W" },
  ],
  async run({ from, to }, { cwd }) {
    await rename(resolvePath(cwd, from), resolvePath(cwd, to));
    return `Moved ${from} to ${to}.`;
  },
});
