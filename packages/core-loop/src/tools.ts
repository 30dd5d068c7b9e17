/**
 * The seven built-in tools. Each one has a description for the model, a schema for its arguments, the paths that it
 * touches, and a function. The helpers from `io/` deal with encodings, huge files and stuck commands.
 *
 * The descriptions are short because they are sent with every request. `wholeNumber` is the schema of an optional count.
 */
import { z } from "zod";
import { acceptingJson, wholeNumber } from "./io/arguments.ts";
import { runCommand } from "./io/bash.ts";
import { findFiles, listFiles } from "./io/find.ts";
import { searchFiles } from "./io/grep.ts";
import { readImage } from "./io/image.ts";
import { createPage } from "./io/limits.ts";
import { resolveExactPath } from "./io/look-alikes.ts";
import { type ReadRequest, TextFile } from "./io/read.ts";
import { hasChangedSinceSeen, markSeen, rememberFormat } from "./io/seen-files.ts";
import { encodeLikeOldFile, prepareDiff, previewWrite } from "./io/write.ts";
import { writeAtomicSync } from "./io/write-atomic.ts";
import { type Tool, type ToolContext, tool } from "./tool.ts";

// #region read
const read = tool({
  name: "read",
  description: "Read a text file or an image. Give only path, unless you want `limit` lines from line `offset`.",
  parameters: z.object({
    path: z.string(),
    offset: wholeNumber,
    limit: wholeNumber,
    column: wholeNumber,
    line_numbers: z.boolean().optional(),
    encoding: z.string().optional(),
  }),
  effects: ({ path }) => [{ path, access: "R" }],
  run: readFile,
});

/** A file can be far larger than a model's context window, so the model gets one page, and is told how to read on. */
async function readFile(request: ReadRequest, context: ToolContext): Promise<string> {
  const path = resolveExactPath(request.path, context);
  const image = await readImage(path, context);
  if (image) return image;

  const file = new TextFile(path, request, context);
  const page = createPage(request.limit || 2000);
  for await (const line of file.linesFrom(request.offset || 1)) {
    if (page.add(line.text)) continue;
    file.more = `More follows. Read on with offset=${line.number}.`;
    break;
  }
  const notes = await file.finish();
  return [...page.lines, ...notes].join("\n");
}
// #endregion read

// #region write
const write = tool({
  name: "write",
  description: "Create or replace a whole file. Makes missing folders.",
  parameters: acceptingJson(z.object({ path: z.string(), content: z.string(), encoding: z.string().optional() })),
  effects: ({ path }) => [{ path, access: "W" }],
  async run(request, context) {
    const path = resolveExactPath(request.path, context);
    const showDiff = await prepareDiff(request, context);

    // The user may have saved the file since the model read it. Writing now would destroy their change.
    if (hasChangedSinceSeen(path, context)) {
      const advice = "Read it again, with no offset or limit, and keep those changes in your version.";
      throw new Error(`${request.path} has changed since you last read it, so nothing was written. ${advice}`);
    }
    const { bytes, format, note } = encodeLikeOldFile(path, request, context);
    // This writes a temporary file and renames it, so a crash cannot leave half a file. It is synchronous, so no other
    // call can come between the check above and the write.
    writeAtomicSync(path, bytes);
    markSeen(path, context);
    rememberFormat(path, format, context);

    showDiff();
    return `Wrote ${bytes.length} byte${bytes.length === 1 ? "" : "s"} to ${request.path}.${note}`;
  },
});
// #endregion write

const ls = tool({
  name: "ls",
  description: "List a folder.",
  parameters: z.object({ path: z.string().optional() }),
  effects: ({ path }) => [{ path: path || ".", access: "R" }],
  run: ({ path }, context) => listFiles(path || ".", context),
});

const grep = tool({
  name: "grep",
  description: "Search files for a regular expression, with `context` lines around. Skips what .gitignore lists.",
  parameters: z.object({
    pattern: z.string(),
    path: z.string().optional(),
    glob: z.string().optional(),
    context: wholeNumber,
    ignore_case: z.boolean().optional(),
    files_only: z.boolean().optional(),
  }),
  effects: ({ path }) => [{ path: path || ".", access: "R" }],
  run: searchFiles,
});

const find = tool({
  name: "find",
  description: "Find files by glob, such as *.ts or src/**/a*. Skips what .gitignore lists.",
  parameters: z.object({ pattern: z.string(), path: z.string().optional() }),
  effects: ({ path }) => [{ path: path || ".", access: "R" }],
  run: ({ pattern, path }, context) => findFiles(pattern, path || ".", context),
});

const head = tool({
  name: "head",
  description: "A file's first lines (default 10).",
  parameters: z.object({ path: z.string(), lines: wholeNumber }),
  effects: ({ path }) => [{ path, access: "R" }],
  run: ({ path, lines }, context) => readFile({ path, limit: lines || 10, brief: true }, context),
});

// #region bash
// A command can touch anything, so `bash` has no `effects`. Guards then assume that it does, or check its `command`.
const bash = tool({
  name: "bash",
  description: "Run a command in a fresh shell with no stdin. timeout is in seconds (default 120).",
  parameters: z.object({ command: z.string(), timeout: z.number().min(0).optional() }),
  command: ({ command }) => command,
  async run({ command, timeout }, context) {
    const seconds = timeout || 120;
    // This starts `bash -c` without our API keys, collects stdout and stderr, and kills the command when time is up.
    const { output, exitCode, timedOut, notes } = await runCommand(command, seconds, context);

    // A failing command is not thrown as an error, because the model may have run it to see exactly this output.
    if (timedOut) notes.push(`The command timed out after ${seconds} s and was stopped. Raise timeout if needed.`);
    else if (context.signal.aborted) notes.push("The command was interrupted.");
    else if (exitCode) notes.push(`exit code ${exitCode}`);
    return [output, ...notes.map((note) => `[${note}]`)].filter(Boolean).join("\n");
  },
});
// #endregion bash

// From step 2 on, a user can see the diff of a write before approving it, and a command can run in a sandbox.
Object.assign(write, { preview: previewWrite });
Object.assign(bash, { usesWrapCommand: true });

export const builtinTools: Tool[] = [read, write, ls, grep, find, head, bash];
