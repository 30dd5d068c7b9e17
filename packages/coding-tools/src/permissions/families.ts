/**
 * Families of commands: how far one approval reaches.
 *
 * If an approval covered only the exact command, the user would be asked again for every test file. If it covered
 * the first word, `git` would allow `git push`. So a few everyday commands are allowed with any harmless arguments.
 */
import type { ShellWord } from "@mini-hermes/agent-ignore/shell-syntax";
import { type Command, globMatches, resolveTargets } from "./command-line.ts";

/** Whether a command may use this real path without an approval. */
export type IsFree = (path: string) => boolean;

/** Each matches the start of a command. They show things, record a commit, or run the project's own checks. */
const FAMILIES = [
  /^git (status|diff|log|show|blame|add|commit)(?= |$)/,
  /^(npm|pnpm|yarn|bun) (test|run \w[\w:.-]*)(?= |$)/,
  /^(npx |pnpm (exec )?)(vitest|jest|tsc|eslint)(?= |$)/,
  /^(pytest|python3? -m (pytest|unittest)|node --test|(deno|dotnet|mix) test)(?= |$)/,
  /^(cargo (test|build|check|clippy)|go (test|build|vet))(?= |$)/,
  /^(ls|pwd|echo|cat|head|tail|wc)(?= |$)/,
  // A recursive search would read sensitive files without naming them.
  /^grep(?= )(?!.*(-\w*[rRd]|--))/,
  /^cd(?= [\w./][^ ]*$)/,
];

/** Such as "npm test" for `npm test -- a.js 2>&1`. Undefined if the command has none, or is more than plain words. */
export function familyOf(command: Command, isFree: IsFree): string | undefined {
  const { words, assignments, input } = command;
  if (assignments.length > 0 || input.length > 0 || filesOpenedBy(command).length > 0) return undefined;
  if (!words.every(({ literal }) => literal)) return undefined;
  const text = joinWords(words);
  const family = FAMILIES.map((pattern) => text.match(pattern)?.[0]).find(Boolean);
  return family && words.slice(1).every((word) => isHarmless(word, command, isFree)) ? family : undefined;
}

/** Joins words with spaces. A space inside a quoted word is replaced, so that it cannot pass for the end of a word. */
export function joinWords(words: ShellWord[]): string {
  return words.map(({ text }) => text.replace(/\s/g, "\0")).join(" ");
}

/** The command's redirections, except those to and from /dev/null. */
export function filesOpenedBy({ redirections }: Command): Command["redirections"] {
  return redirections.filter(({ target }) => target.value !== "/dev/null");
}

/** Whether every path that this argument could name is free to use. */
export function isHarmless({ value, literal }: ShellWord, { folders }: Command, isFree: IsFree): boolean {
  // In `-ab/x` we cannot tell where the path starts, and in `--file=~/x` the program may expand the `~`.
  if (value === undefined || /(^|[=:])~|^-\w[^=]*[./]/.test(value)) return false;
  // A path may be a whole argument or a part of one, as in `--output=x` and `HEAD:x`.
  const parts = /^https?:\/\//.test(value) ? [] : value.split(/[=:,]/);
  const paths = resolveTargets([value, ...parts], folders);
  const matches = literal ? [] : resolveTargets([value], folders).flatMap(globMatches);
  return [...paths, ...matches].every((path) => path !== undefined && isFree(path));
}
