/**
 * `git`: status, log, show, diff and blame, with no approval needed.
 *
 * It declares only a read, so three things must hold. It changes nothing (arguments.ts), it starts no other
 * program (run-git.ts), and it shows no file that another layer hides, in any revision (shown-files.ts).
 */
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { decodeText, escapeControls, printable, type ToolContext, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { limitLines } from "../text.ts";
import { DIFF_OPTION, type GitRequest, readArguments } from "./arguments.ts";
import { type Git, openGit } from "./run-git.ts";
import { findExcluded, mayName, mayShow } from "./shown-files.ts";
import { readStatus } from "./status.ts";

const MAX_LINES = 400;
const DEFAULT_COMMITS = 20;
const MAX_NAMED = 30;

const SEARCH = /^-[SG]/;
const PATCH = /^(-[pu]$|-U|--(patch|unified|word-diff))/;
/** With one of these, and without a `PATCH` option, git prints no line of any file. */
const NO_PATCH = /^(-s$|--(no-patch|(short|num)?stat|summary|name-))/;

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
  const { subcommand, options, revisions, paths, file } = request;
  if (subcommand === "status") return status(request, git, context);

  const named = file ? [file.path] : paths;
  const needsContent = file !== undefined || subcommand === "blame";
  for (const path of named) {
    if (!mayName(path, context) || !context.visible(join(context.session.root, path), "content")) {
      throw new Error(`${path} is hidden or sensitive, so this tool does not show it.`);
    }
    if (needsContent && !mayShow(path, context)) {
      throw new Error(`${path} is not a file now. This tool shows only files that still exist, so use bash.`);
    }
  }
  if (file) {
    if (revisions.length > 0 || paths.length > 0) throw new Error("Show one file in each call.");
    const bytes = await git(["cat-file", "blob", `${file.commit}:${file.path}`]).catch(() => undefined);
    if (!bytes) throw new Error(`${file.path} is not a file in that commit. The path starts at the project's top.`);
    return decodeText(bytes)?.text ?? `${file.path} is a binary file.`;
  }

  const hasLimit = options.some((option) => /^(-n?\d|--max-count|--reverse)/.test(option));
  const needsLimit = subcommand === "log" && !hasLimit && revisions.every((each) => !each.includes(".."));
  const args = [subcommand, ...(needsLimit ? [`-${DEFAULT_COMMITS}`] : []), ...options];
  const footer = needsLimit ? `\n[At most ${DEFAULT_COMMITS} commits. Use -n for more.]` : "";
  if (subcommand === "blame") {
    if (paths.length !== 1) throw new Error('blame needs exactly one file, as in ["blame", "-L", "1,20", "a.js"].');
    return (await git([...args, "--no-textconv", "--no-ignore-revs-file", ...revisions, "--", ...paths])).toString();
  }
  const listsFiles = subcommand !== "log" || options.some((option) => DIFF_OPTION.test(option));
  if (!listsFiles) return `${await git([...args, ...revisions, "--", ...paths])}${footer}`;
  // With --follow, git accepts only one path, so we cannot tell it which files to leave out.
  if (options.includes("--follow")) throw new Error("Use --follow only to list the commits, and then show each one.");
  return `${await showChanges(args, request, git, context)}${footer}`;
}

/** First asks git which files the command would show, and then runs it without those that may not be shown. */
async function showChanges(args: string[], request: GitRequest, git: Git, context: ToolContext): Promise<string> {
  const { subcommand, options, revisions, paths } = request;
  const has = (pattern: RegExp): boolean => options.some((option) => pattern.test(option));
  const readsContent = has(PATCH) || has(SEARCH) || (subcommand !== "log" && !has(NO_PATCH));

  function run(start: string[], excluded: string[]): Promise<Buffer> {
    // Any path would normally drop the commits that do not touch it. These two flags keep them.
    const keepCommits = paths.length === 0 && subcommand !== "diff" ? ["--full-history", "--sparse"] : [];
    const noPrograms = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];
    const all = [...start, ...noPrograms, ...keepCommits, ...revisions, "--", ...paths, ...excluded];
    return subcommand === "diff" ? withCopyOfIndex(git, all, context) : git(all);
  }
  // The listing must choose the same commits, and print nothing but their files. `--graph` also sets their order.
  const choosing = args.filter((arg) => !PATCH.test(arg) && !NO_PATCH.test(arg));
  const listing = [...choosing.map((arg) => (arg === "--graph" ? "--topo-order" : arg)), "--format=", "--raw", "-z"];
  const isAllowed = (path: string): boolean => (readsContent ? mayShow : mayName)(path, context);
  const excluded = await findExcluded((pathspecs) => run(listing, pathspecs), isAllowed, context);
  const output = (await run(args, excluded.pathspecs)).toString();

  // The name of a file that a search has found would tell something about its content.
  if (has(SEARCH)) return `${output}\n[Files that are hidden, sensitive or gone are not searched.]`.trimStart();
  if (excluded.paths.length === 0) return output;
  const names = excluded.paths.filter((path) => mayName(path, context)).map(escapeControls);
  // The note comes first, because a long output is cut at the end.
  return `[Files that are hidden, sensitive or gone are left out.]\n${limitLines(names, MAX_NAMED)}\n\n${output}`;
}

async function status({ options, paths }: GitRequest, git: Git, { session, visible }: ToolContext): Promise<string> {
  const untracked = options.filter((option) => /^(-u|--untracked-files)/.test(option));
  const { branch, lines } = await readStatus(git, session, visible, [...untracked, "--", ...paths]);
  return `## ${branch}\n${lines.join("\n") || "No uncommitted changes."}`;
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
    return await git(args, indexFile);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
