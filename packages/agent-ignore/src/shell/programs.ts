/** What well-known programs do with the paths that they are given. Any other program might do anything. */

export interface Program {
  /** The rights that an operand needs. */
  each: string;
  /** Other rights for the first operand, such as none for grep's pattern, or for the last. */
  first?: string;
  last?: string;
  /** It moves or removes a folder with all that is in it. */
  deep?: boolean;
  /** An operand may as well be a command or a package. */
  takesWords?: boolean;
}

const TABLE: [names: string, program: Program][] = [
  ["echo printf true false test [ [[ export unset exit sleep which type basename dirname for case", { each: "" }],
  ["cat head tail less more wc ls tree du stat file diff cmp nl cut sort uniq od xxd strings base64", { each: "R" }],
  ["md5sum sha1sum sha256sum readlink realpath find git", { each: "R" }],
  ["grep egrep fgrep rg jq awk sed", { each: "R", first: "" }],
  ["touch mkdir tee truncate chmod chown", { each: "W" }],
  ["rm rmdir unlink", { each: "W", deep: true }],
  ["cp", { each: "R", last: "W" }],
  // Under a new name a file has every right, so it must have had them all.
  ["mv ln", { each: "RWX", last: "W", deep: true }],
  ["pytest vitest jest mocha tsc", { each: "RX" }],
  ["npm pnpm yarn npx go cargo make", { each: "RX", first: "", takesWords: true }],
  ["cd pushd", { each: "X" }],
];

const PROGRAMS = new Map(TABLE.flatMap(([names, program]) => names.split(" ").map((name) => [name, program] as const)));

/** An option can change what a program does. `undefined` means anything. */
const OPTIONS: [names: RegExp, option: RegExp, program: Program | undefined][] = [
  [/^sed$/, /^(-[a-zA-Z]*i|--in-place)/, { each: "RW", first: "" }],
  [/^([ef]?grep|rg|jq|awk|sed)$/, /^(-f|-e.|--file|--regexp=)/, { each: "R" }],
  [/^(npm|pnpm|yarn)$/, /^run$/, { each: "" }],
  [/^(node|tsx|python[\d.]*)$/, /^(--test|pytest|unittest)$/, { each: "RX" }],
  [/^sort$/, /^(-o|--output)/, { each: "RW" }],
  [/^(cp|mv|ln)$/, /^(-t|--target-directory)/, { each: "RWX", deep: true }],
  [/^find$/, /^-(delete|exec|ok|fprint)/, undefined],
  [/^git$/, /^(mv|rm)$/, { each: "RW", deep: true }],
  [/^git$/, /^(checkout|restore|clean)$/, { each: "RW" }],
];

export function knownProgram(name: string, args: string[]): Program | undefined {
  const changed = OPTIONS.find(([names, option]) => names.test(name) && args.some((arg) => option.test(arg)));
  return changed ? changed[2] : PROGRAMS.get(name);
}

/** Words that may stand before the real program, with their options and numbers. */
export const PREFIX =
  /^(if|then|else|elif|while|until|do|[{}!]|time|env|exec|command|builtin|sudo|nohup|nice|timeout|xargs|-.*|[\d.]+[smh]?|\w+=.*)$/s;

export const SHELL = /^((ba|da|z|k)?sh|eval)$/;

/** Its first operand is a script, and to hand a script to an interpreter is to run it. */
export const INTERPRETER = /^((ba|da|z|k)?sh|source|\.|python[\d.]*|node|tsx|ruby|perl|php)$/;
