/**
 * `diff`: what changed since the last commit, or between two files.
 *
 * Git only lists the files and gives their old content. We compare them here, one file at a time, so that a file
 * which is hidden or gone is never shown (see shown-files.ts).
 */
import { readlink } from "node:fs/promises";
import { join } from "node:path";
import {
  decodeFile,
  decodeText,
  escapeControls,
  resolveExactPath,
  type ToolContext,
  tool,
  unifiedDiff,
} from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { type Git, openGit } from "../git/run-git.ts";
import { mayShow } from "../git/shown-files.ts";
import { readStatus } from "../git/status.ts";
import { isInside, nameFrom, statsOf } from "../paths.ts";
import { limitLines, readWholeFile } from "../text.ts";

const MAX_LINES = 400;
const MAX_FILES = 100;

export const diff = tool({
  name: "diff",
  description: "Uncommitted git changes, new files too; or, given other, compare two files.",
  parameters: z.object({ path: z.string().optional(), other: z.string().optional() }),
  effects({ path, other }, { session }) {
    const paths = other ? [path || ".", other] : [path || session.root];
    return paths.map((each) => ({ path: each, access: "R" }));
  },
  async run({ path, other }, context) {
    // With no path it covers the whole project, as `git diff` does, even when the agent works in a subfolder.
    if (!other) return uncommitted(resolveExactPath(path || context.session.root, context), context);
    const first = await readForComparison(path || ".", context);
    const lines = await unifiedDiff(first, await readForComparison(other, context));
    return limitLines(lines.map(context.session.mask), MAX_LINES) || "The files have the same text.";
  },
});

async function readForComparison(path: string, context: ToolContext): Promise<{ name: string; text: string }> {
  const file = resolveExactPath(path, context);
  const name = nameFrom(context.cwd, file);
  if (!context.visible(file, "content")) throw new Error(`Reading ${name} is not allowed.`);
  const decoded = decodeFile(await readWholeFile(file), file, context);
  if (!decoded) throw new Error(`${name} is a binary file. Compare it with a command such as cmp.`);
  return { name, text: decoded.text };
}

async function uncommitted(folder: string, context: ToolContext): Promise<string> {
  const { root } = context.session;
  const git = isInside(folder, root) ? await openGit(context) : undefined;
  if (!git) throw new Error(`${folder} is not in this project's git repository. To compare two files, give other.`);

  // An untracked folder is one entry. Its files are listed only if the call names it, or a folder in it.
  let { files } = await readStatus(git, context.session, context.visible);
  if (files.some(({ path }) => path.endsWith("/") && isInside(folder, join(root, path)))) {
    const more = ["--untracked-files=all", "--", `:(literal)${nameFrom(root, folder)}`];
    ({ files } = await readStatus(git, context.session, context.visible, more));
  }
  // Git lists tracked files first. One that was removed from the index is listed again as untracked, and counts once.
  const entries = files.filter(({ path }) => isInside(join(root, path), folder));
  const paths = [...new Set(entries.map(({ path }) => path))];
  const committed = new Set(entries.filter(({ code }) => !/^(\?\?|A.| A)$/.test(code)).map(({ path }) => path));
  if (paths.length === 0) {
    if (!statsOf(folder)) throw new Error(`${folder} does not exist.`);
    if (files.length === 0) return "No uncommitted changes.";
    return "This path is unchanged, but there are changes outside it. Call diff with no path to see them.";
  }

  const nameOf = (path: string): string => escapeControls(nameFrom(context.cwd, join(root, path)));
  const lines: string[] = [];
  let shown = 0;
  for (const path of paths.slice(0, MAX_FILES)) {
    if (lines.length >= MAX_LINES) break;
    context.signal.throwIfAborted();
    const changes = changesOf(path, committed.has(path) ? git : undefined, context);
    lines.push(...(await changes.catch((error) => [`${nameOf(path)} changed, but is not shown: ${error.message}`])));
    shown++;
  }
  const rest = paths.slice(shown).map(nameOf);
  const more = rest.length ? `\nAlso changed; give one as path:\n${limitLines(rest, 50)}` : "";
  return limitLines(lines.map(context.session.mask), MAX_LINES) + more;
}

/** `git` is undefined for a new file, which has no old content to fetch. */
async function changesOf(path: string, git: Git | undefined, context: ToolContext): Promise<string[]> {
  const file = join(context.session.root, path);
  const name = nameFrom(context.cwd, file);
  if (path.endsWith("/")) return [`${escapeControls(name)}/ is a new folder. Give it as path to see its files.`];
  if (!context.visible(file, "content")) throw new Error("reading it is not allowed.");
  if (!mayShow(path, context)) throw new Error("it was deleted or moved.");

  const before = await git?.(["cat-file", "blob", `HEAD:${path}`]);
  const after = statsOf(file)?.isSymbolicLink() ? await readlink(file, "buffer") : await readWholeFile(file);
  const lines = await unifiedDiff({ name, text: before && textOf(before) }, { name, text: textOf(after) });
  if (lines.length === 0) throw new Error("its text is as in the last commit.");
  return lines;
}

function textOf(bytes: Buffer): string {
  const decoded = decodeText(bytes);
  if (!decoded) throw new Error("it is a binary file.");
  return decoded.text;
}
