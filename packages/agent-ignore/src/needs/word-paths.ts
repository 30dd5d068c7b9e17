/** Which paths a word of a command could mean, as far as we can tell without running anything. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import { isFolder } from "../matching/disk.ts";
import { expandHome } from "../syntax/rule-syntax.ts";

const MAX_PATH_LENGTH = 4096;

/** In any program, such an option names a path that the program will not touch. */
const EXCLUDE_OPTION = /^--(exclude(-dir)?|ignore(-dir|-glob|-pattern)?)(=|$)/;

/**
 * Makes a word absolute. A word with `..` gives two paths: for the kernel, `link/..` is the parent of the link's
 * target, but for `cd` it is the folder that contains the link.
 */
export function resolveWord(word: string, cwd: string): string[] {
  if (!couldBePath(word)) return [];
  const text = expandHome(word, homedir()).replace(/^(\$PWD|\$\{PWD\})(?=\/|$)/, ".");
  const names = text.split("/");
  if (!names.includes("..")) return [resolve(cwd, text)];

  let physical = isAbsolute(text) ? "/" : cwd;
  for (const name of names) physical = join(name === ".." ? realPath(physical) : physical, name);
  return [resolve(cwd, text), physical];
}

/** For an unknown program: each word, and what looks like a path inside one, as in `--config=a/b` or `open('a')`. */
export function possiblePaths(words: string[], cwd: string): string[] {
  const isFile = (piece: string) => resolveWord(piece, cwd).some((path) => existsSync(path) && !isFolder(path));

  return withoutExcluded(words).flatMap((word) => {
    const valuesAndStrings = word.match(/(?<=^[\w-]+=)\S+$|(?<=['"`])[^\s'"`]+(?=['"`])/g) ?? [];
    // With the rule `*.key`, a script that says `event.key` must still run. So a piece needs a slash, or must exist.
    const pieces = word.split(/[\s'"`=:;,()<>|&@]+/).filter((piece) => piece.includes("/") || isFile(piece));
    return [word, ...valuesAndStrings, ...pieces];
  });
}

export function withoutExcluded(args: string[]): string[] {
  const takesNextWord = (option = "") => EXCLUDE_OPTION.test(option) && !option.includes("=");
  return args.filter((arg, at) => !EXCLUDE_OPTION.test(arg) && !takesNextWord(args[at - 1]));
}

export function couldBePath(text: string): boolean {
  return text.length > 0 && text.length <= MAX_PATH_LENGTH && !/[\n\0]/.test(text);
}

/** In `vite build`, we cannot tell whether "build" is a subcommand or a folder. */
export function isPlainWord(word: string): boolean {
  return /^[\w-]+$/.test(word);
}
