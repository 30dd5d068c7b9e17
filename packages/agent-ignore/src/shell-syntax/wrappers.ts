/** Programs that run another command: wrappers, as in `timeout 5 cat f`, and shells, as in `sh -c 'cat f'`. */
import { basename } from "node:path";
import { type ShellWord, UNKNOWN_WORD } from "./words.ts";

/** One program with its arguments. */
export interface Invocation {
  /** The program as it was written, such as `/bin/rm`. A command such as `A=1` or `> file` has none. */
  program: ShellWord | undefined;
  /** The program's name in lower case and without its folder, such as "rm". It is "" if there is no program. */
  name: string;
  args: ShellWord[];
}

interface Options {
  /** The one-letter options that take a value. */
  short?: string;
  /** The long options that take a value. */
  long?: string[];
  /** How many operands come before the wrapped command, such as the 5 in `timeout 5 cat f`. */
  operands?: number;
}

const WRAPPERS = new Map<string, Options>([
  ["builtin", {}],
  ["busybox", {}],
  ["command", {}],
  ["doas", { short: "aCu" }],
  ["env", { short: "aCPSu", long: ["argv0", "chdir", "split-string", "unset"] }],
  ["exec", { short: "a" }],
  ["ionice", { short: "cn", long: ["class", "classdata"] }],
  ["nice", { short: "n", long: ["adjustment"] }],
  ["nohup", {}],
  ["setsid", {}],
  ["stdbuf", { short: "eio", long: ["error", "input", "output"] }],
  ["sudo", { short: "CDghpRrTtUu", long: ["chdir", "chroot", "group", "host", "prompt", "user"] }],
  ["time", { short: "fo", long: ["format", "output"] }],
  ["timeout", { short: "ks", long: ["kill-after", "signal"], operands: 1 }],
  ["xargs", { short: "adEILnPs", long: ["arg-file", "delimiter", "max-args", "max-chars", "max-procs"] }],
]);

/** A longer chain is not followed to its end. */
export const MAX_WRAPPERS = 32;

const SHELL = /^(ba|da|z|k)?sh$/;
const SHELL_OPTIONS: Options = { short: "oO", long: ["init-file", "rcfile"] };

/** Splits `timeout 5 env A=1 cat f` into the wrappers `timeout 5` and `env A=1`, and the command `cat f`. */
export function unwrap(words: ShellWord[]): Invocation & { wrappers: Invocation[] } {
  const wrappers: Invocation[] = [];
  let current = toInvocation(words);
  while (wrappers.length < MAX_WRAPPERS) {
    const start = wrappedCommandStart(current);
    if (start === undefined) break;
    wrappers.push({ ...current, args: current.args.slice(0, start) });
    const added = current.name === "xargs" ? [UNKNOWN_WORD] : [];
    current = toInvocation([...current.args.slice(start), ...added]);
  }
  return { ...current, wrappers };
}

/** The shell code that this program is given to run, if any. `input` is its here-document. */
export function inlineScript({ name, args }: Invocation, input: string | undefined): string | undefined {
  const texts = args.map((arg) => arg.text);
  if (name === "eval") return texts.slice(texts[0] === "--" ? 1 : 0).join(" ");
  if (name === "trap") return texts[endOfOptions(args, {})];
  if (name === "env" && splitsString(args)) return `env ${texts.join(" ").replace(SPLIT_STRING, "")}`;
  if (!SHELL.test(name)) return undefined;

  const firstOperand = endOfOptions(args, SHELL_OPTIONS);
  const hasOptionC = texts.slice(0, firstOperand).some((option) => /^-[a-zA-Z]*c/.test(option));
  return hasOptionC ? texts[firstOperand] : input;
}

/** `env -S 'cat f'` cuts its string into words, and runs them. */
const SPLIT_STRING = /(?<!\S)(-[iv]*S|--split-string=?)/;

function splitsString(args: ShellWord[]): boolean {
  const options = args.slice(0, endOfOptions(args, WRAPPERS.get("env") ?? {}));
  return options.some(({ text }) => text.search(SPLIT_STRING) === 0);
}

function toInvocation([program, ...args]: ShellWord[]): Invocation {
  return { program, name: basename(program?.text ?? "").toLowerCase(), args };
}

/** Where in `args` the wrapped command starts. Undefined if this is not a wrapper, or if it wraps nothing. */
function wrappedCommandStart({ name, args }: Invocation): number | undefined {
  const options = WRAPPERS.get(name);
  if (!options) return undefined;
  // `command -v npm` only looks the program up.
  if (name === "command" && /^-p?[vV]/.test(args[0]?.text ?? "")) return undefined;
  if (name === "env" && splitsString(args)) return undefined;

  const from = endOfOptions(args, options) + (options.operands ?? 0);
  // In `env A=1 $MORE rm x`, the program that matters is rm.
  const start = args.findIndex(({ text }, at) => at >= from && !/^\w+=|^\$[^/]*$/.test(text));
  return start < 0 ? undefined : start;
}

/** The position of the first argument that is neither an option nor the value of one. */
function endOfOptions(args: ShellWord[], options: Options): number {
  let at = 0;
  while (at < args.length) {
    const text = args[at]?.text ?? "";
    if (text === "--") return at + 1;
    if (!/^[-+]/.test(text)) return at;
    at += valueFollows(text, options) ? 2 : 1;
  }
  return at;
}

function valueFollows(option: string, { short = "", long = [] }: Options): boolean {
  if (option.startsWith("--")) return long.includes(option.slice(2));
  // In `-iu NAME` the value is the next word. In `-uNAME` it is part of this one.
  const letters = [...option.slice(1)];
  return letters.length > 0 && letters.findIndex((letter) => short.includes(letter)) === letters.length - 1;
}
