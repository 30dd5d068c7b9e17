/**
 * The paths that a command's text names, and what it seems to do with them.
 *
 * This catches a model that is merely trying, and gives it a denial that names the rule. It cannot
 * stop one that insists: `cat $(echo sec)rets/key` and `grep -r key .` name no protected path. Only the
 * kernel sees what a command really opens, which is why there is a sandbox.
 */
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import type { Need } from "../need.ts";
import { isPlainWord, operandsOf, pathsInside } from "./operands.ts";
import { INTERPRETER, knownProgram, PREFIX, SHELL } from "./programs.ts";
import { globMatches, spellings } from "./word-paths.ts";
import { type SimpleCommand, splitCommands } from "./words.ts";

const GUESS = {
  rights: "RWX",
  certain: "X",
  shallow: true,
  hint: "That program might read, change or run it. If you only need to read it, use the read tool.",
};

export function commandNeeds(text: string, cwd: string): Need[] {
  // One working folder for each open parenthesis: a `cd` inside ends with it.
  const folders = [cwd];
  const needs = splitCommands(text).flatMap((command) => {
    folders.length = Math.min(folders.length, command.depth + 1);
    while (folders.length <= command.depth) folders.push(folders.at(-1) ?? cwd);
    const here = folders[command.depth] ?? cwd;

    const start = command.words.findIndex((word) => !PREFIX.test(word));
    const words = start < 0 ? [] : command.words.slice(start);
    const found = [...programNeeds({ ...command, words }, here), ...redirectNeeds(command)];
    if (/^(cd|pushd)$/.test(words[0] ?? "")) folders[command.depth] = spellings(words.at(-1) ?? "", here)[0] ?? here;

    const scripts = SHELL.test(basename(words[0] ?? "")) ? [...inlineScripts(words), ...command.input] : [];
    return [
      ...found.filter((need) => need.rights).flatMap((need) => locate(need, here)),
      ...scripts.flatMap((script) => commandNeeds(script, here)),
    ];
  });
  return [{ path: cwd, rights: "X" }, ...new Map(needs.map((need) => [JSON.stringify(need), need])).values()];
}

/** With mounts, `grep word *` may run and simply miss the hidden files. So what a glob matches is only a guess. */
function locate(need: Need, cwd: string): Need[] {
  const certain = (need.certain ?? need.rights).includes("X") ? "X" : "";
  const paths = spellings(need.path, cwd).filter((path) => !need.maybeWord || existsSync(path));
  return paths.flatMap((path) => [
    { ...need, path },
    ...globMatches(path).map((match) => ({ ...need, path: match, certain })),
  ]);
}

function programNeeds({ words: [program, ...args], input }: SimpleCommand, cwd: string): Need[] {
  if (program === undefined) return [];
  const name = basename(program);
  const itself = program.includes("/") ? [program] : onPath(program);
  const needs: Need[] = itself.map((path) => ({ path, rights: "X" }));
  if (SHELL.test(name) && inlineScripts([program, ...args]).length > 0) return needs;

  const operands = operandsOf(name, args);
  const known = knownProgram(name, args);
  if (known) {
    const { each, first = each, last, deep, takesWords } = known;
    const named = operands.map((path, at) => {
      const isLast = last !== undefined && at === operands.length - 1;
      const rights = isLast ? last : at === 0 ? first : each;
      return { path, rights, shallow: !deep || isLast, maybeWord: takesWords && isPlainWord(path) };
    });
    return [...needs, ...named];
  }

  const script = INTERPRETER.test(name) && !args[0]?.startsWith("-") ? operands.slice(0, 1) : [];
  const guesses = pathsInside([...args.slice(script.length), ...(SHELL.test(name) ? [] : input)], cwd);
  return [
    ...needs,
    ...script.map((path) => ({ path, rights: "RX" })),
    ...guesses.map((path) => ({ path, ...GUESS, maybeWord: isPlainWord(path) })),
  ];
}

function redirectNeeds({ reads, writes }: SimpleCommand): Need[] {
  return [...reads.map((path) => ({ path, rights: "R" })), ...writes.map((path) => ({ path, rights: "W" }))];
}

function inlineScripts([program, ...args]: string[]): string[] {
  return program === "eval" ? [args.join(" ")] : args.filter((_, at) => /^-\w*c$/.test(args[at - 1] ?? ""));
}

function onPath(program: string): string[] {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program));
  return candidates.filter((path) => existsSync(path)).slice(0, 1);
}
