/**
 * Finds commands that are plainly destructive. They ask every time, even under `yes` or a rule.
 *
 * This catches a model's honest mistake. It is not a sandbox: a script or `python -c` can do the same unseen.
 */
import { realPath, type Session } from "@mini-hermes/five-module/layer";
import { isInside, nameFrom } from "../paths.ts";
import { type Command, type CommandLine, type Known, projectFolder, resolveTargets } from "./command-line.ts";

/** One program that the line starts. A redirection into a file counts as the program ">". */
interface Run {
  program: string;
  args: Known[];
  folders: Known[];
  /** The project's real path. Undefined if the agent was started outside any project. */
  project: string | undefined;
}

interface Danger {
  program: RegExp;
  when?(run: Run): boolean;
  reason: string;
}

const DANGERS: Danger[] = [
  { program: /^(sudo|doas|su|pkexec)$/, reason: "acts as another user" },
  { program: /^(mkfs(\..+)?|wipefs|shutdown|reboot|halt|poweroff)$/, reason: "wipes a disk or stops the machine" },
  { program: /^(dd|tee|>)$/, when: namesDisk, reason: "writes to a disk device" },
  { program: /^rm$/, when: removesTooMuch, reason: "may delete the project, its .git, or a folder outside it" },
  { program: /^(chmod|chown|chgrp)$/, when: changesTreeOutside, reason: "may change a whole tree outside the project" },
  { program: /^find$/, when: findDeletesTooMuch, reason: "may delete the project's .git, or files outside it" },
  { program: /^git$/, when: git("push", /^(-[a-z]*f|--force|--mirror|\+)/), reason: "forces a push" },
  { program: /^git$/, when: git("push", /^(-d$|--delete|--prune|:.)/), reason: "deletes a remote branch" },
  { program: /^git$/, when: git("reset", /^--hard$/), reason: "discards uncommitted work" },
  { program: /^git$/, when: git("clean", /^(-[a-zX]*f|--force)/), reason: "deletes untracked files" },
];

/** The project itself, anything in its `.git`, or a pattern such as `.*` that matches `.git`. */
const PROJECT_OR_HISTORY = /^(\.|\.git(\/.*)?|\.(g|gi|git)?[*?[].*)$/i;

/** Says what is plainly destructive about the line, if anything is. */
export function dangerIn(line: CommandLine, session: Session): string | undefined {
  if (!line.understood) return "cannot be checked, as it is not valid bash or is nested too deeply";
  const folder = projectFolder(session);
  const runs = line.commands.flatMap((command) => runsOf(command, folder && realPath(folder)));
  const found = DANGERS.filter(({ program, when }) =>
    runs.some((run) => program.test(run.program) && (when?.(run) ?? true)),
  );
  return found.map(({ reason }) => reason).join(" and ") || undefined;
}

function runsOf(command: Command, project: string | undefined): Run[] {
  const written = command.redirections.filter(({ access }) => access === "write").map(({ target }) => target);
  return [...command.wrappers, command, { name: ">", args: written }].map(({ name, args }) => {
    return { program: name, args: args.map(({ value }) => value), folders: command.folders, project };
  });
}

function namesDisk({ program, args }: Run): boolean {
  const disk = /^\/dev\/(sd|hd|vd|xvd|nvme|mmcblk|r?disk|mapper\/)/;
  const outputs = program === "dd" ? args.map((arg) => arg?.match(/^of=(.*)/)?.[1]) : args;
  return outputs.some((output) => disk.test(output ?? ""));
}

/** No checkpoint brings back the project's history or its ignored files, so deleting all of it counts as well. */
function removesTooMuch(run: Run): boolean {
  const targets = operands(run);
  if (namesInProject(targets, run).some(matchesEverything)) return true;
  if (!hasFlag(run, /^(-[a-z]*r|--r)/i)) return false;
  return reachesOutside(targets, run) || namesInProject(targets, run).some((name) => PROJECT_OR_HISTORY.test(name));
}

function changesTreeOutside(run: Run): boolean {
  return hasFlag(run, /^(-[a-z]*R|--recursive)/) && reachesOutside(operands(run).slice(1), run);
}

function findDeletesTooMuch(run: Run): boolean {
  if (!hasFlag(run, /^(-delete|(.*\/)?rm)$/)) return false;
  const args = run.args.filter((arg) => !/^-[HLP]$/.test(arg ?? ""));
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg ?? ""));
  const starts = firstTest > 0 ? args.slice(0, firstTest) : ["."];
  if (reachesOutside(starts, run)) return true;

  // Only a test such as `-name '*.pyc'` keeps `find . -delete` from deleting everything.
  const isNameTest = (arg: Known, at: number): boolean =>
    /^-i?(name|path|regex)$/.test(arg ?? "") && !matchesEverything(args[at + 1] ?? "*");
  if (args.some(isNameTest) || args.includes("-empty")) return false;
  return namesInProject(starts, run).some((name) => PROJECT_OR_HISTORY.test(name) || matchesEverything(name));
}

function git(subcommand: string, flag: RegExp): (run: Run) => boolean {
  return ({ args }) => {
    const takesValue = /^(-C|-c|--git-dir|--work-tree|--namespace)$/;
    const at = args.findIndex((arg, index) => !arg?.startsWith("-") && !takesValue.test(args[index - 1] ?? ""));
    return args[at] === subcommand && args.slice(at + 1).some((arg) => flag.test(arg ?? ""));
  };
}

/** A pattern that is nothing but wildcards, such as `*`, `*.*` or `[a-z]*`. */
function matchesEverything(pattern: string): boolean {
  return pattern.includes("*") && /^[*?./{},]+$/.test(pattern.replace(/\[[^\]]*\]/g, "?"));
}

function reachesOutside(targets: Known[], { folders, project }: Run): boolean {
  return resolveTargets(targets, folders).some((path) => !path || !project || !isInside(path, project));
}

/** The targets relative to the project. Without a project, they are taken as they were written. */
function namesInProject(targets: Known[], { folders, project }: Run): string[] {
  if (!project) return targets.filter((target) => target !== undefined);
  return resolveTargets(targets, folders).flatMap((path) => (path ? nameFrom(project, path) : []));
}

function hasFlag({ args }: Run, flag: RegExp): boolean {
  return args.some((arg) => flag.test(arg ?? ""));
}

function operands({ args }: Run): Known[] {
  return args.filter((arg) => !arg?.startsWith("-"));
}
