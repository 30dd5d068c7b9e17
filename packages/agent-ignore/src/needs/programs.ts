/**
 * What well-known programs do with their arguments. Any other program might do anything with them.
 *
 * Folders have everyday names, so it matters which words are paths at all. The rule `log/` must not stop `git log`,
 * and the rule `secrets/` must not stop a search for the word "secrets".
 */
import { withoutExcluded } from "./word-paths.ts";

export interface KnownProgram {
  /** The rights that each operand needs. An operand is an argument that is not an option. */
  each: string;
  /** Other rights for the first operand, or for the last. */
  first?: string;
  last?: string;
  /** True if it moves or removes a folder with everything in it. */
  movesFolders?: boolean;
  /** True if an operand may also be a subcommand or a package. */
  takesWords?: boolean;
}

const TABLE: [names: string, program: KnownProgram][] = [
  ["echo printf true false test [ export unset exit sleep which type command basename dirname", { each: "" }],
  ["cat head tail less more wc ls tree du stat file diff cmp nl cut sort uniq od xxd strings base64", { each: "R" }],
  ["md5sum sha1sum sha256sum readlink realpath find git grep egrep fgrep rg ag ack jq awk sed", { each: "R" }],
  ["touch mkdir tee truncate chmod chown", { each: "W" }],
  ["rm rmdir unlink", { each: "W", movesFolders: true }],
  ["cp", { each: "R", last: "W" }],
  // Under a new name a file would have every right, so it may be moved only if it has them all already.
  ["mv ln", { each: "RWX", last: "W", movesFolders: true }],
  ["pytest vitest jest mocha tsc", { each: "RX" }],
  ["npm pnpm yarn npx go cargo make", { each: "RX", first: "", takesWords: true }],
  ["cd pushd", { each: "X" }],
];

const PROGRAMS = new Map(TABLE.flatMap(([names, program]) => names.split(" ").map((name) => [name, program] as const)));

/** One argument can change what a program does. `undefined` means that it might do anything. */
const VARIANTS: [names: RegExp, argument: RegExp, program: KnownProgram | undefined][] = [
  [/^sed$/, /^(-[a-zA-Z]*i|--in-place)/, { each: "RW" }],
  [/^(npm|pnpm|yarn)$/, /^run$/, { each: "" }],
  [/^(node|tsx|python[\d.]*)$/, /^(--test|pytest|unittest)$/, { each: "RX" }],
  [/^sort$/, /^(-o|--output)/, { each: "RW" }],
  [/^(cp|mv|ln)$/, /^(-t|--target-directory)/, { each: "RWX", movesFolders: true }],
  [/^find$/, /^-(delete|exec|ok|fprint)/, undefined],
  [/^git$/, /^(mv|rm)$/, { each: "RW", movesFolders: true }],
  [/^git$/, /^(checkout|restore|clean)$/, { each: "RW" }],
];

/** The word after one of these options is a message, a name, a pattern or a number, and not a path. */
const OPTIONS_WITH_TEXT: [names: RegExp, option: RegExp][] = [
  [/^git$/, /^(-\w*m|-[bBcSG]|--(message|grep|author|committer))$/],
  [/^([ef]?grep|rg|ag|ack)$/, /^(-[ABCm]|--(max-count|max-depth|(after-|before-)?context))$/],
  [/^([ef]?grep|rg)$/, /^(-[a-dg-zA-Z]*e|--regexp)$/],
  [/^[ef]?grep$/, /^--include$/],
  [/^rg$/, /^(-[gjMrtT]|--(i?glob|type(-not)?|replace))$/],
  [/^sed$/, /^(-[nErsz]*e|--expression)$/],
  [/^awk$/, /^-[Fv]$/],
  [/^find$/, /^-i?(name|path|wholename|regex)$/],
  [/^(ls|tree)$/, /^-I$/],
];

/** The first operand of these programs is a pattern or a script, unless this option has already supplied one. */
const PATTERN_FIRST: [names: RegExp, option: RegExp][] = [
  [/^([ef]?grep|rg)$/, /^(-[a-zA-Z]*[ef]|--(regexp|file)(=|$)|--files$)/],
  [/^sed$/, /^(-[nErsz]*[ef]|--expression|--file)/],
  [/^(ag|ack|awk|jq)$/, /^(-f|--file|--from-file)/],
];

/** These git commands take branches, remotes and settings. */
const GIT_WITHOUT_PATHS = /^(branch|switch|merge|rebase|tag|push|pull|fetch|remote)$/;

/** The first operand of an interpreter is a script, and giving a script to an interpreter runs it. */
export const INTERPRETER = /^((ba|da|z|k)?sh|source|\.|python[\d.]*|node|tsx|ruby|perl|php)$/;

export function knownProgram(name: string, args: string[]): KnownProgram | undefined {
  // In `git grep rm`, "rm" is the pattern and not a git command.
  if (name === "git" && args[gitCommandPosition(args)] === "grep") return PROGRAMS.get("grep");
  const variant = VARIANTS.find(([names, argument]) => names.test(name) && args.some((arg) => argument.test(arg)));
  return variant ? variant[2] : PROGRAMS.get(name);
}

/** The arguments of a known program that are paths. */
export function operandsOf(name: string, allArgs: string[]): string[] {
  const args = withoutExcluded(allArgs);
  return name === "git" ? gitOperands(args) : plainOperands(name, args);
}

function plainOperands(name: string, args: string[]): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const beforeEnd = args.slice(0, end);
  const takesText = (option = "") => OPTIONS_WITH_TEXT.some(([names, each]) => names.test(name) && each.test(option));
  const operands = [
    ...beforeEnd.filter((arg, at) => !arg.startsWith("-") && !takesText(beforeEnd[at - 1])),
    ...args.slice(end + 1),
  ];

  const patternOption = PATTERN_FIRST.find(([names]) => names.test(name))?.[1];
  const startsWithPattern = patternOption !== undefined && !beforeEnd.some((arg) => patternOption.test(arg));
  return startsWithPattern ? operands.slice(1) : operands;
}

function gitOperands(args: string[]): string[] {
  const position = gitCommandPosition(args);
  const command = args[position] ?? "";
  const operands = plainOperands("git", args.slice(0, position));
  if (!GIT_WITHOUT_PATHS.test(command)) {
    operands.push(...plainOperands(command === "grep" ? "grep" : "git", args.slice(position + 1)));
  }
  // "HEAD:a/b" is the content of a/b.
  return operands.flatMap((operand) => [operand, ...operand.split(":").slice(1)]);
}

/** The position of "log" in `git -C src -c a=b log`. */
function gitCommandPosition(args: string[]): number {
  const position = args.findIndex((arg, at) => !arg.startsWith("-") && !/^-[Cc]$/.test(args[at - 1] ?? ""));
  return position < 0 ? args.length : position;
}
