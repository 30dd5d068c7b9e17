/**
 * The seven built-in tools. Each one has a description for the model, a schema for its arguments, the paths that it
 * touches, and a function. The functions are in `io/`, where they deal with encodings, huge files and stuck commands.
 *
 * The descriptions are short because they are sent with every request. `wholeNumber` is the schema of an optional count.
 */
import { z } from "zod";
import { wholeNumber } from "./io/arguments.ts";
import { runCommand } from "./io/bash.ts";
import { findFiles, listFiles } from "./io/find.ts";
import { searchFiles } from "./io/grep.ts";
import { readFile, readFirstLines } from "./io/read.ts";
import { previewWrite, writeFile } from "./io/write.ts";
import { type Tool, tool } from "./tool.ts";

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
// #endregion read

// #region write
const write = tool({
  name: "write",
  description: "Create or replace a whole file. Makes missing folders.",
  parameters: z.object({ path: z.string(), content: z.string(), encoding: z.string().optional() }),
  effects: ({ path }) => [{ path, access: "W" }],
  preview: previewWrite,
  run: writeFile,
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
  run: ({ path, lines }, context) => readFirstLines(path, lines || 10, context),
});

// #region bash
// A command can touch anything, so `bash` has no `effects`. Guards then assume that it does, or check its `command`.
const bash = tool({
  name: "bash",
  description: "Run a command in a fresh shell with no stdin. timeout is in seconds (default 120).",
  parameters: z.object({ command: z.string(), timeout: z.number().min(0).optional() }),
  command: ({ command }) => command,
  usesWrapCommand: true,
  run: ({ command, timeout }, context) => runCommand(command, timeout || 120, context),
});
// #endregion bash

export const builtinTools: Tool[] = [read, write, ls, grep, find, head, bash];
