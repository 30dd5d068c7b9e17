/**
 * Finds the paths that a command's text names, and guesses which rights it needs on each.
 *
 * This stops a model that makes an ordinary attempt, and gives it a denial that names the rule. It cannot stop
 * one that insists: `cat $(echo sec)rets/key` and `grep -r key .` name no protected path. Only the kernel sees
 * what a command really opens, which is why there is a sandbox.
 */
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import { globMatches, isFolder, programsOnPath } from "../matching/disk.ts";
import type { RuleIndex } from "../matching/rule-index.ts";
import { type Invocation, parseCommand, type ShellWord, type SimpleCommand } from "../shell-syntax/index.ts";
import { verdict } from "../verdict.ts";
import { INTERPRETER, type KnownProgram, knownProgram, operandsOf } from "./programs.ts";
import { isPlainWord, possiblePaths, resolveWord } from "./word-paths.ts";

/** A path that a call would touch, and the rights that it needs there. */
export interface Need {
  /** An absolute path whose links have not been followed. */
  path: string;
  rights: string;
  /** Set when `rights` is a guess. These are the rights that we still check when the command is sandboxed. */
  rightsInSandbox?: string;
  /** True if it may not be a path at all, like "build" in `vite build`. */
  mayBeWord?: boolean;
  /** True if the call cannot move or remove this folder, so the rules for what is in it do not matter. */
  cannotMove?: boolean;
  /** Tells the model what it could do instead. */
  advice?: string;
}

const UNKNOWN_USE = {
  rights: "RWX",
  rightsInSandbox: "X",
  cannotMove: true,
  advice: "That program might read, change or run it. If you only need to read it, use the read tool.",
};

export function needsInCommand(line: string, cwd: string): Need[] {
  const { commands, understood } = parseCommand(line);
  const needs: Need[][] = [[{ path: cwd, rights: "X" }]];
  // The working folder of each subshell in which a `cd` has run. The main shell has the id 0.
  const folders = new Map([[0, cwd]]);

  for (const command of commands) {
    const shells = [0, ...command.subshells];
    const folder = shells.map((id) => folders.get(id)).findLast(Boolean) ?? cwd;
    needs.push(wordNeeds(command, folder).flatMap((need) => toAbsolute(need, folder)));
    if (command.name === "cd" || command.name === "pushd") {
      const [target = folder] = resolveWord(command.args.at(-1)?.text ?? "~", folder);
      folders.set(shells.at(-1) ?? 0, target);
    }
  }
  // If a part could not be parsed, we do not know what any word is for, so each one might be a path.
  if (!understood) needs.push(guessNeeds(line.split(/\s+/), cwd).flatMap((need) => toAbsolute(need, cwd)));

  const withoutRepeats = new Map(needs.flat().map((need) => [JSON.stringify(need), need]));
  return [...withoutRepeats.values()];
}

/** Reduces each guess to the rights that no mount can enforce. What the command clearly does is still checked. */
export function withoutWhatMountsEnforce(needs: Need[], index: RuleIndex): Need[] {
  const hasRight = (path: string, right: string) => verdict(index, realPath(path)).rights.includes(right);
  return needs.map((need) => {
    // A hidden path cannot be run either, so a word that only looks like one is harmless.
    if (need.mayBeWord && !hasRight(need.path, "R")) return { ...need, rights: "" };
    if (need.rightsInSandbox === undefined) return need;
    // A path that does not exist yet has no mount, unless it would be created in a read-only folder.
    const hasMount = existsSync(need.path) || !hasRight(nearestFolder(need.path), "W");
    return hasMount ? { ...need, rights: need.rightsInSandbox } : need;
  });
}

/** The needs of one simple command. Their paths are still the words as they were written. */
function wordNeeds(command: SimpleCommand, cwd: string): Need[] {
  const { wrappers, redirections, runsScript } = command;
  return [
    ...[...wrappers, command].flatMap(programFileNeeds),
    ...wrappers.flatMap((wrapper) => wrapperNeeds(wrapper, cwd)),
    // The parser lists the commands inside `sh -c '…'` separately.
    ...(runsScript && command.input.length === 0 ? [] : argumentNeeds(command, cwd)),
    ...redirections.map(({ access, target }) => ({ path: target.text, rights: access === "read" ? "R" : "W" })),
  ];
}

function programFileNeeds({ program }: Invocation): Need[] {
  if (!program) return [];
  const path = program.text.includes("/") ? program.text : programsOnPath(program.text)[0];
  return path ? [{ path, rights: "X" }] : [];
}

/** A wrapper can take a file, as in `xargs -a list.txt`, but most of its arguments are numbers or variables. */
function wrapperNeeds({ args }: Invocation, cwd: string): Need[] {
  const words = args.map(({ text }) => text).filter((text) => !/^\w+=/.test(text));
  return guessNeeds(words, cwd).map((need) => ({ ...need, mayBeWord: !need.path.includes("/") }));
}

function argumentNeeds({ name, args: words, input, runsScript }: SimpleCommand, cwd: string): Need[] {
  const args = words.filter(({ text, literal }) => text || literal).map(withoutSubstitutions);
  const operands = operandsOf(name, args);
  const known = knownProgram(name, args);
  if (known) return knownProgramNeeds(known, operands);

  const runsScriptFile = INTERPRETER.test(name) && !args[0]?.startsWith("-");
  const scriptFile = runsScriptFile ? operands.slice(0, 1) : [];
  const otherWords = [...args.slice(scriptFile.length), ...(runsScript ? [] : input)];
  return [...scriptFile.map((path) => ({ path, rights: "RX" })), ...guessNeeds(otherWords, cwd)];
}

/** The commands inside `$(…)` are checked separately, so their words are not arguments of the outer program. */
function withoutSubstitutions({ text, value }: ShellWord): string {
  if (value !== undefined) return text;
  return text.replace(/^\$\(pwd\)/, ".").replace(/[$<>]\([^()]*\)|`[^`]*`/g, "");
}

function knownProgramNeeds(program: KnownProgram, operands: string[]): Need[] {
  return operands.map((path, at) => {
    const destinationRights = at === operands.length - 1 ? program.last : undefined;
    const firstRights = at === 0 ? program.first : undefined;
    return {
      path,
      rights: destinationRights ?? firstRights ?? program.each,
      cannotMove: !program.movesFolders || destinationRights !== undefined,
      mayBeWord: program.takesWords && isPlainWord(path),
    };
  });
}

function guessNeeds(words: string[], cwd: string): Need[] {
  return possiblePaths(words, cwd).map((path) => ({ path, ...UNKNOWN_USE, mayBeWord: isPlainWord(path) }));
}

/** Resolves a word to absolute paths, and adds the files that it matches if it is a glob. */
function toAbsolute(need: Need, cwd: string): Need[] {
  if (!need.rights) return [];
  const paths = resolveWord(need.path, cwd).filter((path) => !need.mayBeWord || existsSync(path));
  // In the sandbox, `grep word *` may run, because it will simply not see the hidden files.
  const rightsInSandbox = (need.rightsInSandbox ?? need.rights).includes("X") ? "X" : "";
  return paths.flatMap((path) => [
    { ...need, path },
    ...globMatches(path).map((match) => ({ ...need, path: match, rightsInSandbox })),
  ]);
}

function nearestFolder(path: string): string {
  return isFolder(path) ? path : nearestFolder(dirname(path));
}
