/**
 * `git`: status, log, show, diff and blame, with no approval needed.
 *
 * It declares only a read, so three things must hold. It changes nothing (arguments.ts), it starts no other
 * program (run-git.ts), and it shows no file that another layer hides, in any revision (hidden-paths.ts).
 */
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { decodeText, printable, type ToolContext, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { limitLines } from "../text.ts";
import { DIFF_OPTION, type GitRequest, readArguments } from "./arguments.ts";
import { hiddenPaths } from "./hidden-paths.ts";
import { type Git, openGit } from "./run-git.ts";
import { readStatus } from "./status.ts";

const MAX_LINES = 400;
const DEFAULT_COMMITS = 20;

export const gitTool = tool({
  name: "git",
  description: 'Read-only git: status, log, show, diff, blame. Example args: ["log","-5","--stat"].',
  parameters: z.object({ args: z.array(z.string()).max(100) }),
  effects: (_, { session }) => [{ path: session.root, access: "R" }],
  async run({ args }, context) {
    const git = await openGit(context);
    if (!git) throw new Error(`${context.session.root} is not a git repository.`);
    const output = await answer(await readArguments(args, git, context.session), git, context);
    return limitLines(context.session.mask(printable(output)).trimEnd().split("\n"), MAX_LINES);
  },
});

async function answer(request: GitRequest, git: Git, context: ToolContext): Promise<string> {
  const { subcommand, options, revisions, commits, paths, file } = request;
  if (subcommand === "status") return status(request, git, context);

  const hasLimit = options.some((option) => /^(-n?\d|--max-count|--reverse)/.test(option));
  const limit = subcommand === "log" && !hasLimit && revisions.every((each) => !each.includes(".."));
  const args = [subcommand, ...(limit ? [`-${DEFAULT_COMMITS}`] : []), ...options];
  const showsChanges = subcommand !== "log" || options.some((option) => DIFF_OPTION.test(option));
  const footer = limit ? `\n[At most ${DEFAULT_COMMITS} commits. Use -n for more.]` : "";
  // A plain log prints only commit messages, so the history need not be searched for hidden files.
  if (!showsChanges && paths.length === 0) return `${await git([...args, ...revisions, "--"])}${footer}`;

  const hidden = await hiddenPaths(git, commits, context);
  for (const path of file ? [file.path] : paths) {
    if (hidden.has(path) || !context.visible(join(context.session.root, path), "content")) {
      throw new Error(
        `${path} is hidden or sensitive, or shares its history with such a file, so this tool does not show it.`,
      );
    }
  }
  if (file) return showFile(request, file, git);
  if (subcommand === "blame") {
    if (paths.length !== 1) throw new Error('blame needs exactly one file, as in ["blame", "-L", "1,20", "a.js"].');
    return (await git([...args, "--no-textconv", "--no-ignore-revs-file", ...revisions, "--", ...paths])).toString();
  }
  if (options.includes("--follow")) {
    // With --follow, git accepts only one path, so we cannot tell it which files to leave out.
    if (showsChanges) throw new Error("Use --follow only to list the commits, and then show each one.");
    return `${await git([...args, ...revisions, "--", ...paths])}${footer}`;
  }

  const excluded = excludePatterns(hidden, context);
  // Any path would normally drop the commits that do not touch it. These two flags keep them.
  const keepCommits = paths.length === 0 && subcommand !== "diff" ? ["--full-history", "--sparse"] : [];
  const noPrograms = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];
  const all = [...args, ...noPrograms, ...keepCommits, ...revisions, "--", ...paths, ...excluded];
  const output = await (subcommand === "diff" ? withCopyOfIndex(git, all, context) : git(all));
  return `${output}${footer}${hidden.size > 0 ? "\n[Hidden and sensitive files are left out.]" : ""}`.trimStart();
}

async function status({ options, paths }: GitRequest, git: Git, { session, visible }: ToolContext): Promise<string> {
  const untracked = options.filter((option) => /^(-u|--untracked-files=)no$/.test(option));
  const { branch, lines } = await readStatus(git, session, visible, [...untracked, "--", ...paths]);
  return `## ${branch}\n${lines.join("\n") || "No uncommitted changes."}`;
}

async function showFile(
  request: GitRequest,
  { commit, path }: NonNullable<GitRequest["file"]>,
  git: Git,
): Promise<string> {
  if (request.revisions.length > 0 || request.paths.length > 0) throw new Error("Show one file in each call.");
  const bytes = await git(["cat-file", "blob", `${commit}:${path}`]).catch(() => undefined);
  if (!bytes) throw new Error(`${path} is not a file in that commit. The path starts at the project's top.`);
  return decodeText(bytes)?.text ?? `${path} is a binary file.`;
}

/** A hidden folder is excluded as a whole, so that thousands of files in it need only one argument. */
function excludePatterns(hidden: Set<string>, { session, visible }: ToolContext): string[] {
  function outermostHidden(path: string): string {
    const steps = path.split("/");
    const folders = steps.map((_, index) => steps.slice(0, index + 1).join("/"));
    return folders.find((folder) => !visible(join(session.root, folder), "name")) ?? path;
  }
  const paths = [...new Set([...hidden].map(outermostHidden))];
  if (paths.some((path) => path.includes("\uFFFD"))) {
    throw new Error("A hidden file has a name that is not UTF-8. It cannot be left out, so nothing is shown.");
  }
  return paths.map((path) => `:(exclude,literal)${path}`);
}

/** `git diff` updates the file times that the index records, so it gets a copy to write to. */
async function withCopyOfIndex(git: Git, args: string[], { session }: ToolContext): Promise<Buffer> {
  const index = resolve(session.root, (await git(["rev-parse", "--git-path", "index"])).toString().trimEnd());
  const folder = await mkdtemp(join(tmpdir(), "mini-hermes-git-"));
  try {
    const indexFile = join(folder, "index");
    await cp(index, indexFile, { preserveTimestamps: true, dereference: true }).catch((error) => {
      // A new repository has no index yet.
      if (error.code !== "ENOENT") throw error;
    });
    return await git(args, { indexFile });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
