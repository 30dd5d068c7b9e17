/**
 * Sorts the arguments of the `git` tool into options, revisions and paths, and refuses everything else.
 *
 * Options are checked against a list of what is allowed. A list of what is forbidden would never be complete:
 * `--output` writes a file, `--contents` reads one, and git accepts any unique abbreviation of both.
 */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Session } from "@mini-hermes/five-module/layer";
import { isInside, nameFrom } from "../paths.ts";
import type { Git } from "./run-git.ts";

export interface GitRequest {
  subcommand: string;
  options: string[];
  /** As they were given, such as `main..HEAD`. Each names only commits. */
  revisions: string[];
  /** Relative to the project. */
  paths: string[];
  /** For `show HEAD:a.txt`. */
  file?: { commit: string; path: string };
}

/** Options that print or search the changes in files. */
export const DIFF_OPTION = anyOf(
  String.raw`-[pubw]|--patch|-U\d+|--unified=\d+|--stat(=[\d,]+)?|--(short|num)stat|--summary|--name-(only|status)`,
  "--word-diff|--ignore-(all-space|space-change|blank-lines)|-M|--find-renames|--no-renames",
  String.raw`--diff-filter=\w+|-[SG].+`,
);
const FORMAT_OPTION = anyOf(
  "--oneline|-s|--no-patch|--abbrev-commit|--(no-)?decorate|--decorate=(short|full|no)|--date=[\\w-]+|--date=format:.*",
  "--(pretty|format)=(oneline|short|medium|full|fuller|reference|t?format:.*|.*%.*)",
);
const HISTORY_OPTION = anyOf(
  String.raw`-n?\d+|--(max-count|skip)=\d+|--(since|after|until|before|author|committer|grep)=.+|-[iEF]|--all-match`,
  "--all|--branches|--tags|--remotes|--graph|--reverse|--(no-)?merges|--first-parent|--(topo|date)-order|--follow",
);
const STATUS_OPTION = anyOf(
  "-s|--short|-b|--branch|-sb|--porcelain(=v1)?|-u(no|all|normal)?|--untracked-files(=(no|all|normal))?",
);

const ALLOWED = new Map([
  ["status", [STATUS_OPTION]],
  ["log", [HISTORY_OPTION, FORMAT_OPTION, DIFF_OPTION]],
  ["show", [FORMAT_OPTION, DIFF_OPTION]],
  ["diff", [DIFF_OPTION, anyOf("--cached|--staged")]],
  ["blame", [anyOf("-L.+|-[wsel]|--date=[\\w-]+|--(line-)?porcelain")]],
]);

/** Options whose value may be the next argument. */
const TAKES_VALUE = /^(-[nLSG]|--(max-count|skip|since|after|until|before|author|committer|grep|date))$/;
/** These are always in effect, so they are accepted and dropped. */
const ALREADY_SET = /^--(no-pager|no-color|color=never|no-ext-diff|no-textconv)$/;
/** In a format, `%G…` runs gpg and `%(describe)` runs another git. */
const RUNS_PROGRAM = /^--(pretty|format)=.*%[-+ ]?[G(]/s;

/** Permission rules use the same lists, to tell which options of a git command in the shell only change what it prints. */
export function isReadOnlyOption(subcommand: string, option: string): boolean {
  return isAllowed(subcommand, option) || TAKES_VALUE.test(option) || ALREADY_SET.test(option);
}

function isAllowed(subcommand: string, option: string): boolean {
  return !RUNS_PROGRAM.test(option) && (ALLOWED.get(subcommand) ?? []).some((pattern) => pattern.test(option));
}

export async function readArguments(given: string[], git: Git, session: Session): Promise<GitRequest> {
  // Models often send the whole line as one argument. Without quotes, there is only one way to split it.
  const [line = ""] = given;
  const words = given.length === 1 && !/["'\\]/.test(line) ? line.trim().split(/\s+/) : given;
  const args = words.filter((arg, index) => !ALREADY_SET.test(arg) && !(index === 0 && arg === "git"));
  const [subcommand = "", ...rest] = args;
  if (!ALLOWED.has(subcommand)) {
    const names = [...ALLOWED.keys()].join(", ");
    throw new Error(`args must start with one of ${names}, as in ["log", "-5"]. For other git commands, use bash.`);
  }

  const request: GitRequest = { subcommand, options: [], revisions: [], paths: [] };
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === "--") {
      request.paths.push(...rest.splice(0).map((path) => projectPath(path, session.cwd, session)));
    } else if (arg.startsWith("-")) {
      const separator = arg.startsWith("--") ? "=" : "";
      const option = TAKES_VALUE.test(arg) ? `${arg}${separator}${rest.shift() ?? ""}` : arg;
      const refusal = `This read-only tool does not allow ${option} for git ${subcommand}. Leave it out, or use bash.`;
      if (!isAllowed(subcommand, option)) throw new Error(refusal);
      request.options.push(option);
    } else {
      await addOperand(arg, request, git, session);
    }
  }
  return request;
}

async function addOperand(operand: string, request: GitRequest, git: Git, session: Session): Promise<void> {
  const [, revision, path] = operand.match(/^([^:]+):(.*)$/s) ?? [];
  if (revision && path !== undefined && request.subcommand === "show" && !request.file) {
    const commit = await commitOf(revision, git);
    if (!commit) throw new Error(`${revision} is not a commit. Use log to find one.`);
    // As in git, the path starts at the project's top unless it begins with "./" or "../".
    request.file = { commit, path: projectPath(path, /^\.\.?\//.test(path) ? session.cwd : session.root, session) };
    return;
  }

  if (request.subcommand !== "status" && (await namesCommits(operand, git))) {
    request.revisions.push(operand);
  } else if (existsSync(resolve(session.cwd, operand))) {
    request.paths.push(projectPath(operand, session.cwd, session));
  } else {
    // A blob or a tree has no path of its own, so we could not tell whether it may be shown.
    const advice = 'Put "--" before a path that no longer exists. Blobs and trees cannot be named by id.';
    throw new Error(`${operand} is not a commit, a range of commits or an existing path. ${advice}`);
  }
}

/** Whether it is `a`, `^a`, `a..b` or `a...b`, and each part is a commit. */
async function namesCommits(operand: string, git: Git): Promise<boolean> {
  const names = operand.replace(/^\^/, "").split(/\.{2,3}/);
  if (names.length > 2 || names.every((name) => name === "")) return false;
  const commits = await Promise.all(names.map((name) => commitOf(name || "HEAD", git)));
  return commits.every((commit) => commit !== undefined);
}

async function commitOf(name: string, git: Git): Promise<string | undefined> {
  // With ":" or "^{", a name can lead from a commit to one of its files.
  if (/:|\^\{|^[-^]/.test(name)) return undefined;
  const id = await git(["rev-parse", "--verify", "--quiet", `${name}^{commit}`]).catch(() => undefined);
  return id?.toString().trim();
}

function projectPath(path: string, from: string, { root }: Session): string {
  const absolute = resolve(from, path);
  if (!isInside(absolute, root)) throw new Error(`${path} is outside this project's repository.`);
  const name = nameFrom(root, absolute);
  if (name.startsWith(":")) throw new Error(`Pathspec magic, as in ${path}, is not allowed. Give a plain path.`);
  return name;
}

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(`^(${patterns.join("|")})$`, "s");
}
