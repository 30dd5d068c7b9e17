/**
 * Families of commands: how far one approval reaches.
 *
 * If an approval covered only the exact command, the user would be asked again for every test file. If it covered
 * the first word, `git` would allow `git push`. So a few everyday commands are allowed with any paths and words,
 * and with the options that are listed here.
 */
import { basename } from "node:path";
import type { ShellWord } from "@mini-hermes/agent-ignore/shell-syntax";
import { isReadOnlyOption } from "../git/arguments.ts";
import { type Command, globMatches, resolveTargets } from "./command-line.ts";

/** Whether a command may use this real path without an approval. */
export type IsFree = (path: string) => boolean;

interface Family {
  /** It matches the start of a command. */
  start: RegExp;
  /** Only these options are harmless. Any other could write a file or start a program, as `--output` does. */
  isHarmless(option: string, start: string): boolean;
}

const JS_CHECKS =
  "-[tsq]|--(silent|quiet|verbose|run|bail|coverage|runInBand|fix|noEmit|pretty|no-color)|" +
  "--(test-name-pattern|testNamePattern|grep|max-warnings)(=.*)?";

/** They show things, record a commit, or run the project's own checks. */
const FAMILIES: Family[] = [
  {
    start: /^git (status|diff|log|show|blame)(?= |$)/,
    isHarmless: (option, start) => isReadOnlyOption(start.slice("git ".length), option),
  },
  family(/^git add(?= |$)/, "-[Aunv]+|--(all|update|dry-run|verbose)"),
  family(/^git commit(?= |$)/, "-[aqsv]*m?|--(all|quiet|signoff|verbose|allow-empty)|--message(=.*)?"),
  family(/^(npm|pnpm|yarn|bun) (test|run \w[\w:.-]*)(?= |$)/, JS_CHECKS),
  family(/^((npx |pnpm (exec )?)(vitest|jest|tsc|eslint)|node --test|deno test)(?= |$)/, JS_CHECKS),
  family(
    /^(pytest|python3? -m (pytest|unittest))(?= |$)/,
    "-[vqxsl]*[km]?|--(verbose|quiet|lf|ff)|--(tb|maxfail)(=.*)?",
  ),
  family(
    /^cargo (test|build|check|clippy)(?= |$)/,
    "-[pqv]|--(release|workspace|lib|tests|all-(targets|features)|nocapture)",
  ),
  family(/^go (test|build|vet)(?= |$)/, "-(v|race|short|cover|failfast)|-(run|count|timeout)(=.*)?"),
  family(/^(dotnet|mix) test(?= |$)/, "--(filter|no-build|no-restore|only|failed|trace)"),
  family(/^(ls|pwd|echo|cat|head|tail|wc)(?= |$)/, String.raw`-\w+`),
  // `-r` is not listed, because a recursive search would read sensitive files without naming them.
  family(/^grep(?= )/, String.raw`-[inEFvwxclLohHqsABCme\d]+`),
];

/** Such as "npm test" for `npm test -- a.js 2>&1`. Undefined if the command has none, or is more than plain words. */
export function familyOf(command: Command, isFree: IsFree): string | undefined {
  const { words, assignments, input } = command;
  if (assignments.length > 0 || input.length > 0 || filesOpenedBy(command).length > 0) return undefined;
  if (!words.every(({ literal }) => literal) || unlistedOptions(command).length > 0) return undefined;
  return words.slice(1).every((word) => isHarmless(word, command, isFree)) ? findFamily(command)?.name : undefined;
}

/** The options of a command that its family does not list. They count after `--` too, as `npm test` passes them on. */
export function unlistedOptions(command: Command): ShellWord[] {
  const found = findFamily(command);
  if (!found) return [];
  return command.words.slice(found.name.split(" ").length).filter(({ text, value, literal }) => {
    // A pattern such as `*` turns into an option if a file's name starts with a dash.
    const matches = literal ? [] : resolveTargets([value], command.folders).flatMap(globMatches);
    if (/^[*?]/.test(text) && matches.some((path) => basename(path ?? "-").startsWith("-"))) return true;
    // Several programs read more options from the file that `@name` names.
    const isOption = /^(-.|@[^{])/.test(text) && text !== "--";
    return isOption && !found.family.isHarmless(text, found.name);
  });
}

function findFamily({ words }: Command): { family: Family; name: string } | undefined {
  const text = joinWords(words);
  const family = FAMILIES.find(({ start }) => start.test(text));
  return family && { family, name: text.match(family.start)?.[0] ?? "" };
}

function family(start: RegExp, options: string): Family {
  const harmless = new RegExp(`^(${options})$`, "s");
  return { start, isHarmless: (option) => harmless.test(option) };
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
