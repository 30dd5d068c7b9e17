/**
 * Which of a command's words are paths at all. Folders have everyday names, so a rule for `log/` must not
 * stop `git log`, nor one for `*.key` a script that says `event.key`.
 */
import { existsSync, statSync } from "node:fs";
import { spellings } from "./word-paths.ts";

/** Whatever the program, this option names what it will not touch. */
const EXCLUDES = /^--(exclude(-dir)?|ignore(-dir|-glob|-pattern)?)(=|$)/;

/** The word after one of these is a message, a name, a pattern or a number. */
const TAKES_NO_PATH: [names: RegExp, option: RegExp][] = [
  [/^git$/, /^(-\w*m|-[bBcSG]|--message|--grep|--author)$/],
  [/^([ef]?grep|rg)$/, /^-[ABCm]$/],
  [/^find$/, /^-i?(name|path|wholename|regex)$/],
  [/^(ls|tree)$/, /^-I$/],
];

/** These git commands take branches, remotes and settings. */
const GIT_WITHOUT_PATHS = /^(branch|switch|merge|rebase|tag|push|pull|fetch|remote)$/;

/** The operands of a program that is in the table. */
export function operandsOf(name: string, args: string[]): string[] {
  const option = TAKES_NO_PATH.find(([names]) => names.test(name))?.[1];
  const isOperand = (arg: string, before = ""): boolean => !arg.startsWith("-") && !option?.test(before);
  const kept = withoutExcluded(args);
  const places = [...kept.keys()].filter((at) => isOperand(kept[at] ?? "", kept[at - 1]));
  if (name !== "git") return places.map((at) => kept[at] ?? "");

  const command = places.find((at) => kept[at - 1] !== "-C") ?? kept.length;
  const takesPaths = !GIT_WITHOUT_PATHS.test(kept[command] ?? "");
  return (
    places
      .filter((at) => at < command || (at > command && takesPaths))
      .map((at) => kept[at] ?? "")
      // "HEAD:a/b" is that file's content too.
      .flatMap((operand) => [operand, ...operand.split(":").slice(1)])
  );
}

/** For any other program: each word, and what looks like a path inside one, as in `--config=a/b` or `open('a')`. */
export function pathsInside(words: string[], cwd: string): string[] {
  const isFile = (piece: string): boolean =>
    spellings(piece, cwd).some((path) => existsSync(path) && !statSync(path).isDirectory());

  return withoutExcluded(words).flatMap((word) => [
    word,
    ...(word.match(/(?<=^[\w-]+=)\S+$|(?<=['"`])[^\s'"`]+(?=['"`])/g) ?? []),
    ...word.split(/[\s'"`=:;,()<>|&@]+/).filter((piece) => piece.includes("/") || isFile(piece)),
  ]);
}

/** In `vite build`, nothing tells the command from the folder. */
export function isPlainWord(word: string): boolean {
  return /^[\w-]+$/.test(word);
}

function withoutExcluded(args: string[]): string[] {
  const isValue = (before = ""): boolean => EXCLUDES.test(before) && !before.includes("=");
  return args.filter((arg, at) => !EXCLUDES.test(arg) && !isValue(args[at - 1]));
}
