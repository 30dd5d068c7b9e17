/**
 * `diff`: what changed since the last commit, or between two files.
 *
 * Git only lists the files and gives their old content. We compare them here, one file at a time, so that a file
 * which another layer hides is never shown.
 */
import { lstat, readlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  decodeText,
  escapeControls,
  realPath,
  resolveExactPath,
  type ToolContext,
  tool,
  unifiedDiff,
} from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { hiddenByStagedChanges } from "../git/hidden-paths.ts";
import { type Git, openGit } from "../git/run-git.ts";
import { readStatus } from "../git/status.ts";
import { isInside, nameFrom } from "../paths.ts";
import { limitLines, openText } from "../text.ts";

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
    const file = resolveExactPath(path || ".", context);
    const [a, b] = [
      await readForComparison(file, context),
      await readForComparison(resolveExactPath(other, context), context),
    ];
    return (
      limitLines((await unifiedDiff(a, b)).map(context.session.mask), MAX_LINES) || "The files have the same text."
    );
  },
});

async function readForComparison(file: string, { cwd, visible }: ToolContext): Promise<{ name: string; text: string }> {
  const name = nameFrom(cwd, file);
  if (!visible(file, "content")) throw new Error(`Reading ${name} is not allowed.`);
  const { decoded } = await openText(file);
  if (!decoded) throw new Error(`${name} is a binary file. Compare it with a command such as cmp.`);
  return { name, text: decoded.text };
}

async function uncommitted(folder: string, context: ToolContext): Promise<string> {
  const { root } = context.session;
  const git = isInside(folder, root) ? await openGit(context) : undefined;
  if (!git) throw new Error(`${folder} is not in this project's git repository. To compare two files, give other.`);

  const isNew = new Map<string, boolean>();
  for (const { code, path } of (await readStatus(git, context.session, context.visible)).files) {
    // A file that was removed from the index is listed twice, and only its first entry tells whether it was committed.
    if (!isNew.has(path)) isNew.set(path, /^(\?\?|A.| A)$/.test(code));
  }
  const paths = [...isNew.keys()].filter((path) => isInside(join(root, path), folder));
  if (paths.length === 0) {
    if (!(await lstat(folder).catch(() => undefined))) throw new Error(`${folder} does not exist.`);
    if (isNew.size === 0) return "No uncommitted changes.";
    return "This path is unchanged, but there are changes outside it. Call diff with no path to see them.";
  }

  // If a file was moved into a hidden folder, its removed lines would show what is there now.
  const hidden = await hiddenByStagedChanges(git, context);

  const lines: string[] = [];
  let shown = 0;
  for (const path of paths.slice(0, MAX_FILES)) {
    if (lines.length >= MAX_LINES) break;
    context.signal.throwIfAborted();
    const name = escapeControls(nameFrom(context.cwd, join(root, path)));
    const changes = changesOf(path, isNew.get(path) ? undefined : git, hidden, context);
    lines.push(...(await changes.catch((error) => [`${name} changed, but is not shown: ${error.message}`])));
    shown++;
  }
  const rest = paths.slice(shown).map((path) => escapeControls(nameFrom(context.cwd, join(root, path))));
  const more = rest.length ? `\nAlso changed; give one as path:\n${limitLines(rest, 50)}` : "";
  return limitLines(lines.map(context.session.mask), MAX_LINES) + more;
}

/** `git` is undefined for a new file, which has no old content to fetch. */
async function changesOf(
  path: string,
  git: Git | undefined,
  hidden: Set<string>,
  context: ToolContext,
): Promise<string[]> {
  const { root } = context.session;
  const file = join(root, path);
  if (hidden.has(path) || !context.visible(file, "content")) throw new Error("reading it is not allowed.");
  const before = await git?.(["cat-file", "blob", `HEAD:${path}`]);
  // To git, a file whose folder has become a link is gone.
  const isDirect = realPath(dirname(file)) === dirname(join(realPath(root), path));
  const stats = isDirect ? await lstat(file).catch(() => undefined) : undefined;
  const after = stats && (stats.isSymbolicLink() ? await readlink(file, "buffer") : (await openText(file)).bytes);

  const name = nameFrom(context.cwd, file);
  const lines = await unifiedDiff({ name, text: before && textOf(before) }, { name, text: after && textOf(after) });
  if (lines.length === 0) throw new Error("its text is as in the last commit.");
  return lines;
}

function textOf(bytes: Buffer): string {
  const decoded = decodeText(bytes);
  if (!decoded) throw new Error("it is a binary file.");
  return decoded.text;
}
