/** `grep`: lines that match a pattern. It says what it did not search, since silence would read as "not there". */
import { z } from "zod";
import { breathe } from "../files/breathe.ts";
import { BinaryFileError } from "../files/read-pieces.ts";
import { isFolder, walk } from "../files/walk.ts";
import { resolvePath } from "../io/paths.ts";
import { type ToolContext, tool } from "../tool.ts";
import { type Block, compile, readBlocks, searchBlocks } from "./grep-lines.ts";
import { deadline, MAX_SECONDS, page } from "./limits.ts";
import { shownPath } from "./shown-path.ts";

const BATCH_CHARACTERS = 1 << 18;
const MAX_SLOW_FILES = 2;

export const grep = tool({
  name: "grep",
  description: "Search files for a regular expression; (?i) ignores case. Skips what .gitignore lists.",
  parameters: z.object({ pattern: z.string(), path: z.string().optional() }),
  effects: ({ path }) => [{ path: path || ".", access: "R" }],
  async run({ pattern, path }, context) {
    const regex = compile(pattern);
    const shown = page();
    const unread: Unread = { hidden: 0, failed: 0, isLate: false };
    const slow = new Set<string>();
    const notes: string[] = [];

    for await (const batch of batches(resolvePath(context.cwd, path || "."), context, unread)) {
      const matches = searchBlocks(batch, regex, slow, MAX_SLOW_FILES);
      if (!matches.every((match) => shown.add(`${shownPath(context.cwd, match.path)}:${match.line}:${match.text}`))) {
        notes.push("More lines match. Narrow the pattern or the path.");
        break;
      }
      if (slow.size >= MAX_SLOW_FILES) break;
    }

    if (slow.size) {
      const files = [...slow].map((file) => shownPath(context.cwd, file)).join(" and ");
      const outcome = slow.size < MAX_SLOW_FILES ? "which was skipped" : "so the search stopped";
      const note = `The pattern took too long on ${files}, ${outcome}. Avoid a leading .* and nested repeats like (a+)+.`;
      if (!shown.lines.length) throw new Error(note);
      notes.push(note);
    }
    // To the grep command, this means "or".
    if (!shown.lines.length && pattern.includes("\\|"))
      notes.push("Here \\| matches a | itself. For a or b, write a|b.");
    if (unread.isLate) notes.push(`Stopped after ${MAX_SECONDS} s. Narrow the path.`);
    if (unread.hidden) notes.push(`${fileCount(unread.hidden)} left unread: reading is not allowed.`);
    if (unread.failed) notes.push(`${fileCount(unread.failed)} could not be read.`);
    return [shown.lines.join("\n") || "No matches.", ...notes.map((note) => `[${note}]`)].join("\n");
  },
});

interface Unread {
  hidden: number;
  failed: number;
  isLate: boolean;
}

/** The text of a file, or of all files in a folder, gathered into batches. Counts in `unread` what it passes over. */
async function* batches(target: string, context: ToolContext, unread: Unread): AsyncIterable<Block[]> {
  const isOneFile = !isFolder(target);
  const isLate = deadline();
  const batch: Block[] = [];
  let size = 0;

  for await (const { path, isDirectory } of isOneFile
    ? [{ path: target, isDirectory: false }]
    : walk(target, context)) {
    unread.isLate ||= isLate();
    if (unread.isLate) break;
    if (isDirectory) continue;
    if (!context.visible(path, "content")) {
      unread.hidden++;
      continue;
    }
    try {
      for (const block of readBlocks(path)) {
        batch.push(block);
        size += block.text.length;
        if (size > BATCH_CHARACTERS) {
          yield batch.splice(0);
          size = 0;
        }
        await breathe(context.signal);
        unread.isLate = isLate();
        if (unread.isLate) break;
      }
    } catch (error) {
      if (isOneFile || context.signal.aborted) throw error;
      if (!(error instanceof BinaryFileError)) unread.failed++;
    }
  }
  yield batch;
}

function fileCount(count: number): string {
  return count === 1 ? "1 file" : `${count} files`;
}
