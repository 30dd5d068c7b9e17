/** Reads a command line without running it: which commands it holds, and which paths their arguments lead to. */
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, parse } from "node:path";
import type { ParsedCommand, SimpleCommand } from "@mini-hermes/agent-ignore/shell-syntax";
import { realPath, type Session } from "@mini-hermes/five-module/layer";
import { isInside, namesIn } from "../paths.ts";

/** Undefined stands for a value that only running the command would tell, such as `$DIR`. */
export type Known = string | undefined;

export interface Command extends SimpleCommand {
  /** Every folder that the shell may be in by then. There can be several, because a `cd` can fail or be skipped. */
  folders: Known[];
}

export interface CommandLine extends ParsedCommand {
  text: string;
  commands: Command[];
}

const MAX_FOLDERS = 32;

export async function readCommandLine(text: string, cwd: string): Promise<CommandLine> {
  const { parseCommand } = await import("@mini-hermes/agent-ignore/shell-syntax");
  const parsed = parseCommand(text);
  // In `cd a && rm b`, the `rm` runs only if the `cd` worked. After `cd a; rm b` the shell may be in either folder.
  const stopsAtFailure =
    parsed.isPlainList && !/[;|!\n]/.test(text) && parsed.commands.every((each) => !each.runsScript);
  let folders: Known[] = [cwd];
  const commands = parsed.commands.map((each) => {
    const command = { ...each, folders };
    if (command.name !== "cd" && command.name !== "pushd") return command;
    const isCertain = stopsAtFailure && command.wrappers.length === 0;
    folders = foldersAfterCd(command, isCertain ? [] : folders);
    return command;
  });
  return { ...parsed, text, commands };
}

/** The real path of each target, from each folder that the shell may be in. */
export function resolveTargets(targets: Known[], folders: Known[]): Known[] {
  return targets.flatMap((target) => {
    if (target === undefined) return [undefined];
    if (isAbsolute(target)) return [follow(parse(target).root, target)];
    return folders.map((folder) => folder && follow(folder, target));
  });
}

/** The files that a pattern such as `src/*.ts` could match. Any more complex pattern counts as unknown. */
export function globMatches(pattern: Known): Known[] {
  if (!pattern || /[[{(]/.test(pattern) || /[*?]/.test(dirname(pattern))) return [undefined];
  const pieces = basename(pattern).split(/[*?]/);
  const [start = "", end = ""] = [pieces[0], pieces.at(-1)];
  const names = namesIn(dirname(pattern)).filter((name) => name.startsWith(start) && name.endsWith(end));
  // A wildcard does not match the dot at the start of a name.
  return names.filter((name) => start !== "" || !name.startsWith(".")).map((name) => join(dirname(pattern), name));
}

/**
 * The folder in which changes count as ordinary work. The user's home folder, or one above it, is not a project.
 * If the home folder is itself a git repository, a subfolder in which the agent was started still is one.
 */
export function projectFolder({ root, cwd, hasProject }: Session): string | undefined {
  if (!hasProject) return undefined;
  return [root, cwd].find((folder) => !isInside(realPath(homedir()), realPath(folder)));
}

/** One step at a time, as the system does: `link/..` is the parent of the link's target, and `link` is the link. */
function follow(folder: string, target: string): string {
  return target.split("/").reduce((place, step) => join(realPath(place), step), folder);
}

function foldersAfterCd({ args, folders }: Command, stillPossible: Known[]): Known[] {
  const target = args.find(({ text }) => !text.startsWith("-"))?.value;
  const all = [...new Set([...stillPossible, ...resolveTargets([target && `${target}/`], folders)])];
  return all.length > MAX_FOLDERS ? [undefined] : all;
}
