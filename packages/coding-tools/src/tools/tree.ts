/** `tree`: the shape of a folder in one call. */
import { basename, relative, sep } from "node:path";
import { resolvePath, type ToolContext, tool, walk } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { printable } from "../paths.ts";

const MAX_ENTRIES = 300;

export const tree = tool({
  name: "tree",
  description: "A folder's files, nested to depth (default 3).",
  parameters: z.object({ path: z.string().optional(), depth: z.number().min(0).optional() }),
  effects: ({ path }) => [{ path: path || ".", access: "R" }],
  run: ({ path, depth }, context) => drawTree(resolvePath(context.cwd, path || "."), depth || 3, MAX_ENTRIES, context),
});

/** When it does not fit, depth is given up first, so that one crowded folder cannot hide its neighbours. */
export async function drawTree(folder: string, depth: number, room: number, context: ToolContext): Promise<string> {
  let drawn: string[] = [];
  for (let maxDepth = 1; maxDepth <= depth; maxDepth++) {
    const lines: string[] = [];
    for await (const { path, isDirectory } of walk(folder, { ...context, maxDepth })) {
      const indent = "  ".repeat(relative(folder, path).split(sep).length - 1);
      if (lines.push(`${indent}${printable(basename(path))}${isDirectory ? "/" : ""}`) > room) break;
    }
    if (lines.length === drawn.length) break;
    if (lines.length <= room) drawn = lines;
    else if (maxDepth === 1) return `${lines.slice(0, room).join("\n")}\n[Only the first ${room} entries. Use find.]`;
    else return `${drawn.join("\n")}\n[Depth ${maxDepth} would pass ${room} entries. Use tree on a subfolder.]`;
  }
  return drawn.join("\n") || "(empty)";
}
