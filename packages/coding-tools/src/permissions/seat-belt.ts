/**
 * The seat belt: commands that are plainly destructive ask every time, even under `yes`.
 *
 * It catches a model's honest mistake. It is not a sandbox: a script or `python -c` can do the same unseen.
 */
import { type Call, realPath } from "@mini-hermes/five-module/layer";
import { isInside, nameFrom } from "../paths.ts";
import { programsIn, type Run } from "./programs.ts";
import { placesOf } from "./targets.ts";

interface Rule {
  program: RegExp;
  when?(run: Run, root: string): boolean;
  danger: string;
}

const RULES: Rule[] = [
  { program: /^(sudo|doas|su|pkexec)$/, danger: "acts as another user" },
  { program: /^(mkfs(\..+)?|wipefs|shutdown|reboot|halt|poweroff)$/, danger: "wipes a disk or stops the machine" },
  { program: /^(dd|tee|>)$/, when: namesDisk, danger: "writes to a disk device" },
  { program: /^rm$/, when: sweepsTooFar, danger: "may delete the project, its .git, or a folder outside it" },
  { program: /^(chmod|chown|chgrp)$/, when: changesTreeOutside, danger: "may change a whole tree outside the project" },
  { program: /^find$/, when: findsTooMuch, danger: "may delete the project's .git, or files outside it" },
  { program: /^git$/, when: git("push", /^(-[a-z]*f|--force|--mirror|\+)/), danger: "forces a push" },
  { program: /^git$/, when: git("push", /^(-d$|--delete|--prune|:.)/), danger: "deletes a remote branch" },
  { program: /^git$/, when: git("reset", /^--hard$/), danger: "discards uncommitted work" },
  { program: /^git$/, when: git("clean", /^(-[a-zX]*f|--force)/), danger: "deletes untracked files" },
];

/** What is plainly destructive about the call's command, if anything. */
export async function dangerIn({ command, session }: Call): Promise<string | undefined> {
  if (command === undefined) return undefined;
  const runs = await programsIn(command, session.cwd);
  if (!runs) return "cannot be checked, as it is not valid bash or is nested too deeply";

  const root = realPath(session.root);
  const breaks = (rule: Rule, run: Run): boolean => rule.program.test(run.program) && (rule.when?.(run, root) ?? true);
  const broken = RULES.filter((rule) => runs.some((run) => breaks(rule, run)));
  return broken.map(({ danger }) => danger).join(" and ") || undefined;
}

function namesDisk({ program, args }: Run): boolean {
  const disk = /^\/dev\/(sd|hd|vd|xvd|nvme|mmcblk|r?disk|mapper\/)/;
  const outputs = program === "dd" ? args.map((arg) => arg?.match(/^of=(.*)/)?.[1]) : args;
  return outputs.some((output) => disk.test(output ?? ""));
}

/** No checkpoint brings back the project's folder or its history, so they count with what lies outside. */
function sweepsTooFar(run: Run, root: string): boolean {
  if (!hasFlag(run, /^(-[a-z]*r|--r)/i)) return false;
  return reachesOutside(operands(run), run, root) || reachesHistory(operands(run), run, root);
}

/** The project itself, anything in its `.git`, or a pattern such as `.*` that matches `.git`. */
function reachesHistory(targets: Run["args"], { folders }: Run, root: string): boolean {
  const vital = /^(\.|\.git(\/.*)?|\.(g|gi|git)?[*?[].*)$/i;
  return placesOf(targets, folders).some((place) => place && vital.test(nameFrom(root, place)));
}

function changesTreeOutside(run: Run, root: string): boolean {
  return hasFlag(run, /^(-[a-z]*R|--recursive)/) && reachesOutside(operands(run).slice(1), run, root);
}

function findsTooMuch(run: Run, root: string): boolean {
  if (!hasFlag(run, /^(-delete|(.*\/)?rm)$/)) return false;
  const args = run.args.filter((arg) => !/^-[HLP]$/.test(arg ?? ""));
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg ?? ""));
  const starts = firstTest > 0 ? args.slice(0, firstTest) : ["."];
  // Only a test of names keeps `find .` from deleting what is in `.git`.
  const picks = hasFlag(run, /^-(i?(name|path|regex)|empty)$/);
  return reachesOutside(starts, run, root) || (!picks && reachesHistory(starts, run, root));
}

function git(subcommand: string, flag: RegExp): (run: Run) => boolean {
  return ({ args }) => {
    const takesValue = /^(-C|-c|--git-dir|--work-tree|--namespace)$/;
    const at = args.findIndex((arg, index) => !arg?.startsWith("-") && !takesValue.test(args[index - 1] ?? ""));
    return args[at] === subcommand && args.slice(at + 1).some((arg) => flag.test(arg ?? ""));
  };
}

function reachesOutside(targets: Run["args"], { folders }: Run, root: string): boolean {
  return placesOf(targets, folders).some((place) => !place || !isInside(place, root));
}

function hasFlag({ args }: Run, flag: RegExp): boolean {
  return args.some((arg) => flag.test(arg ?? ""));
}

function operands({ args }: Run): Run["args"] {
  return args.filter((arg) => !arg?.startsWith("-"));
}
