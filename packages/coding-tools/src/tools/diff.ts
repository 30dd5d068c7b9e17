/**
 * `diff`: what changed since the last commit, or between two files.
 *
 * Git only names the files and hands over their old content. The comparing is done here, a file at a time,
 * so that one which another layer hides is never shown.
 */
import { lstat, readlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { decodeText, realPath, resolvePath, type ToolContext, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { isInside, nameFrom, printable } from "../paths.ts";
import { clip } from "./clip.ts";
import { type Git, openGit } from "./git.ts";
import { openText } from "./text-file.ts";
import { unifiedDiff } from "./unified-diff.ts";

const MAX_LINES = 400;
const MAX_FILES = 100;

export const diff = tool({
  name: "diff",
  description: "Uncommitted git changes under path; or, given other, compare two files.",
  parameters: z.object({ path: z.string().optional(), other: z.string().optional() }),
  effects: ({ path, other }) => [path || ".", ...(other ? [other] : [])].map((each) => ({ path: each, access: "R" })),
  async run({ path, other }, context) {
    const file = resolvePath(context.cwd, path || ".");
    if (!other) return (await uncommitted(file, context)) || "No uncommitted changes.";
    const [a, b] = [await side(file, context), await side(resolvePath(context.cwd, other), context)];
    return clip((await unifiedDiff(a, b)).map(context.session.mask), MAX_LINES) || "The files have the same text.";
  },
});

async function side(file: string, { cwd, visible }: ToolContext): Promise<{ name: string; text: string }> {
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

  const flags = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"];
  const status = (await git("status", ...flags, "--", nameFrom(root, folder))).toString().split("\0").filter(Boolean);
  const isNew = new Map<string, boolean>();
  // A file taken out of the index is listed twice, and only its first entry knows of the commit.
  for (const entry of status) {
    if (!isNew.has(entry.slice(3))) isNew.set(entry.slice(3), /^(\?\?|A.| A)/.test(entry));
  }
  const paths = [...isNew.keys()].filter((path) => context.visible(join(root, path), "name"));
  if (paths.length === 0 && !(await lstat(folder).catch(() => undefined))) throw new Error(`${folder} does not exist.`);

  const lines: string[] = [];
  let shown = 0;
  for (const path of paths.slice(0, MAX_FILES)) {
    if (lines.length >= MAX_LINES) break;
    context.signal.throwIfAborted();
    const name = printable(nameFrom(context.cwd, join(root, path)));
    const changes = changesOf(path, isNew.get(path) ? undefined : git, context);
    lines.push(...(await changes.catch((error) => [`${name} changed, but is not shown: ${error.message}`])));
    shown++;
  }
  const rest = paths.slice(shown).map((path) => printable(nameFrom(context.cwd, join(root, path))));
  const more = rest.length ? `\nAlso changed; give one as path:\n${clip(rest, 50)}` : "";
  return clip(lines.map(context.session.mask), MAX_LINES) + more;
}

/** Without `git`, the file is new. */
async function changesOf(path: string, git: Git | undefined, context: ToolContext): Promise<string[]> {
  const { root } = context.session;
  const file = join(root, path);
  if (!context.visible(file, "content")) throw new Error("reading it is not allowed.");
  const before = await git?.("cat-file", "blob", `HEAD:${path}`);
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
