/** `tree`: the layout of a folder in one call. */
import { basename, sep } from "node:path";
import { escapeControls, resolveExactPath, type ToolContext, tool, walk } from "@mini-hermes/five-module/layer";
import { z } from "zod";

const MAX_ENTRIES = 300;

export const tree = tool({
  name: "tree",
  description: "A folder's files, nested to depth (default 3).",
  parameters: z.object({ path: z.string().optional(), depth: z.number().min(0).optional() }),
  effects: ({ path }) => [{ path: path || ".", access: "R" }],
  run: ({ path, depth }, context) => drawTree(resolveExactPath(path || ".", context), depth || 3, MAX_ENTRIES, context),
});

/**
 * If there are more than `room` entries, the deepest level is dropped, so that one crowded folder cannot push out
 * its neighbours. The folder is walked only once: the depth limit shrinks as the walk goes on.
 */
export async function drawTree(folder: string, depth: number, room: number, context: ToolContext): Promise<string> {
  const depthOf = (path: string): number => path.split(sep).length - folder.split(sep).length + Number(folder === sep);
  let entries: { level: number; line: string }[] = [];
  let maxDepth = depth;
  let footer = "";
  const visible = (path: string): boolean => depthOf(path) <= maxDepth && context.visible(path, "name");

  for await (const { path, isDirectory } of walk(folder, { signal: context.signal, visible, maxDepth: depth })) {
    const level = depthOf(path);
    const name = escapeControls(basename(path)) + (isDirectory ? "/" : "");
    entries.push({ level, line: "  ".repeat(level - 1) + name });
    if (entries.length <= room) continue;

    const deepest = Math.max(...entries.map((entry) => entry.level));
    if (deepest === 1) {
      entries.pop();
      footer = `\n[Only the first ${room} entries. Use find.]`;
      break;
    }
    maxDepth = deepest - 1;
    entries = entries.filter((entry) => entry.level <= maxDepth);
    footer = `\n[Depth ${deepest} would pass ${room} entries. Use tree on a subfolder.]`;
  }
  return entries.map(({ line }) => line).join("\n") + footer || "(empty)";
}
