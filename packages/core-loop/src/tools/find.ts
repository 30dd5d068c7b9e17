/** `find`: files and folders by name. */
import { basename, isAbsolute, join, sep } from "node:path";
import { z } from "zod";
import { withinTimeLimit } from "../files/time-limit.ts";
import { type Entry, walk } from "../files/walk.ts";
import { resolvePath } from "../io/paths.ts";
import { tool } from "../tool.ts";
import { deadline, MAX_SECONDS, page } from "./limits.ts";
import { shownPath } from "./shown-path.ts";

const BATCH = 500;
const TOO_SLOW = "The pattern takes too long to match. Use one with fewer wildcards.";

export const find = tool({
  name: "find",
  description: "Find files by glob, such as *.ts or src/**/a*. Skips what .gitignore lists.",
  parameters: z.object({ pattern: z.string(), path: z.string().optional() }),
  effects: ({ path }) => [{ path: path || ".", access: "R" }],
  async run({ pattern, path }, { cwd, visible, signal }) {
    const dir = resolvePath(cwd, path || ".");
    const isMatch = await matcher(pattern, dir);
    const shown = page();
    const isLate = deadline();
    const finish = (note: string): string => [...shown.lines, `[${note} Narrow the pattern or the path.]`].join("\n");

    for await (const batch of inBatches(walk(dir, { visible, signal }))) {
      const found = withinTimeLimit(() => batch.filter(isMatch));
      if (!found) throw new Error(TOO_SLOW);
      const names = found.map((entry) => shownPath(cwd, entry.path) + (entry.isDirectory ? "/" : ""));
      if (!names.every(shown.add)) return finish("More files match.");
      if (isLate()) return finish(`Stopped after ${MAX_SECONDS} s.`);
    }
    return shown.lines.join("\n") || "No files match.";
  },
});

/** As in a .gitignore file, a pattern without a slash matches a name at any depth. */
async function matcher(pattern: string, dir: string): Promise<(entry: Entry) => boolean> {
  if (!pattern || pattern.length > 1000) throw new Error("The pattern must have 1 to 1,000 characters. Try *.ts.");
  // Only `path` is declared as an effect, so the pattern may not lead anywhere else.
  if (/^(\.\.|~)\//.test(pattern) || (isAbsolute(pattern) && !pattern.startsWith(join(dir, sep)))) {
    throw new Error(`The pattern points outside ${dir}. Put the folder in path, and only the rest in pattern.`);
  }
  const { default: picomatch } = await import("picomatch");
  const start = join(dir, sep).length;
  const glob = (isAbsolute(pattern) ? `./${pattern.slice(start)}` : pattern).replace(/\/$/, "");
  const matches = withinTimeLimit(() => picomatch(glob, { dot: true }));
  if (!matches) throw new Error(TOO_SLOW);
  return ({ path, isDirectory }) =>
    (isDirectory || !pattern.endsWith("/")) && matches(glob.includes("/") ? path.slice(start) : basename(path));
}

async function* inBatches(entries: AsyncIterable<Entry>): AsyncIterable<Entry[]> {
  const batch: Entry[] = [];
  for await (const entry of entries) if (batch.push(entry) === BATCH) yield batch.splice(0);
  yield batch;
}
