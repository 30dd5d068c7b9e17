/**
 * Exercise 5b. Declare effects honestly.
 *
 * A guard believes what a tool declares. This `move` declares too little, so a protected file can be moved out from
 * under its rule. Change only `effects`.
 */
import { rename } from "node:fs/promises";
import { resolvePath, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";

export const move = tool({
  name: "move",
  description: "Move or rename a file or folder.",
  parameters: z.object({ from: z.string(), to: z.string() }),
  effects: ({ to }) => [{ path: to, access: "W" }],
  async run({ from, to }, { cwd }) {
    await rename(resolvePath(cwd, from), resolvePath(cwd, to));
    return `Moved ${from} to ${to}.`;
  },
});
