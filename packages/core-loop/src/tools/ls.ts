/** `ls`: one folder as it is. Unlike a search, it also shows what `.gitignore` lists. */
import { z } from "zod";
import { listFolder } from "../files/walk.ts";
import { resolvePath } from "../io/paths.ts";
import { tool } from "../tool.ts";
import { page } from "./limits.ts";
import { oneLine } from "./shown-path.ts";

export const ls = tool({
  name: "ls",
  description: "List a folder.",
  parameters: z.object({ path: z.string().optional() }),
  effects: ({ path }) => [{ path: path || ".", access: "R" }],
  async run({ path }, { cwd, visible, signal }) {
    signal.throwIfAborted();
    const entries = listFolder(resolvePath(cwd, path || ".")).filter((entry) => visible(entry.path, "name"));
    const shown = page();
    if (entries.every(({ name, isDirectory }) => shown.add(oneLine(name) + (isDirectory ? "/" : "")))) {
      return shown.lines.join("\n") || "[The folder is empty.]";
    }
    const note = `[${entries.length - shown.lines.length} more entries. Use find with a pattern to see them.]`;
    return [...shown.lines, note].join("\n");
  },
});
