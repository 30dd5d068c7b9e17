/**
 * Lists every simple command in a command line, for guards that must judge the line before it runs.
 *
 * The first word tells little: an `rm` may stand after `&&`, inside `$(…)`, after `env`, or in the string
 * given to `bash -c`. The unbash library parses the syntax, and this file flattens its tree into a list.
 */
import { forEachChild, parse, type Redirection as RedirectionNode, type SyntaxNode } from "unbash";
import { readWord, type ShellWord } from "./words.ts";
import { type Invocation, inlineScript, MAX_WRAPPERS, unwrap } from "./wrappers.ts";

export interface ParsedCommand {
  /** In the order in which they start, so a substitution comes before the command that contains it. */
  commands: SimpleCommand[];
  /** False if a part is not valid bash, or is nested too deeply. `commands` may then be incomplete. */
  understood: boolean;
  /**
   * True if the line was understood, and is only simple commands joined by `;`, `&&`, `||`, `|` or new lines.
   * Loops, functions and arithmetic can change what a command means, as in `for PATH in .; do ls; done`.
   */
  isPlainList: boolean;
}

/** `program`, `name` and `args` describe the program that finally runs: `cat f` in `timeout 5 cat f`. */
export interface SimpleCommand extends Invocation {
  /** All the words as they were written, with the wrappers but without assignments and redirections. */
  words: ShellWord[];
  /** The programs that start it, such as `sudo` or `env A=1`, outermost first, each with its own arguments. */
  wrappers: Invocation[];
  /** The variables set in front of it, such as `A=1`. */
  assignments: ShellWord[];
  /** The files that the shell opens for it. `2>&1` opens no file, so it is not listed. */
  redirections: Redirection[];
  /** The text of its here-documents and here-strings. */
  input: string[];
  /** True for `sh -c '…'`, `eval` and the like. The commands of that script follow this one in the list. */
  runsScript: boolean;
  /** One id for each subshell around it, outermost first. A `cd` lasts until the end of its subshell. */
  subshells: number[];
}

export interface Redirection {
  access: "read" | "write";
  target: ShellWord;
}

/** How many scripts may be inside each other, as in `sh -c "sh -c '…'"`. */
const MAX_SCRIPT_DEPTH = 8;
/** Inner scripts are parsed again. This limits that work to a multiple of the line's length. */
const MAX_PASSES = 32;

const SUBSHELLS = /^(Subshell|CommandExpansion|ArithmeticCommandExpansion|ProcessSubstitution|Coproc)$/;
const PLAIN_STRUCTURE = /^(Script|Statement|AndOr|Pipeline|Time|Negation|Command|Assignment)$/;
const PLAIN_WORDS = /^(Word|Literal|SingleQuoted|DoubleQuoted|AnsiCQuoted|Glob|BraceExpansion|SimpleExpansion)$/;
const PLAIN_REDIRECTIONS = /^(Redirect|FileDescriptor|HereString|HereDoc|HereDocDelimiter|HereDocBody)$/;

/** Nothing is run or expanded, and no text makes it throw. */
export function parseCommand(line: string): ParsedCommand {
  const commands: SimpleCommand[] = [];
  let understood = true;
  let isPlain = true;
  let subshellCount = 0;
  let charactersLeft = line.length * MAX_PASSES;

  function visitScript(script: string, subshells: number[], depth: number): void {
    charactersLeft -= script.length;
    if (depth > MAX_SCRIPT_DEPTH || charactersLeft < 0) understood = false;
    else visit(parse(script), subshells, depth);
  }

  function visit(node: SyntaxNode, subshells: number[], depth: number): void {
    if (node.type === "Script" && node.errors?.length) understood = false;
    if (!isPlainSyntax(node)) isPlain = false;

    // The files in `{ a; b; } > file` belong to no single command, so they are listed as a command with no words.
    if (node.type === "Redirected") commands.push(simpleCommand([], node.redirects, subshells));
    forEachChild(node, (child) => {
      visit(child, startsSubshells(node) ? [...subshells, ++subshellCount] : subshells, depth);
    });
    if (node.type !== "Command") return;

    const words = node.name ? [node.name, ...node.args].map(readWord) : [];
    const command = simpleCommand(words, node.redirects, subshells);
    if (command.wrappers.length === MAX_WRAPPERS) understood = false;
    const assignments = node.prefix.filter((each) => each.type === "Assignment").map(readWord);
    const script = inlineScript(command, command.input.at(-1));
    commands.push({ ...command, assignments, runsScript: script !== undefined });

    if (script === undefined) return;
    visitScript(script, command.name === "eval" ? subshells : [...subshells, ++subshellCount], depth + 1);
  }

  try {
    visitScript(line, [], 0);
  } catch (error) {
    // An expression with thousands of terms overflows the stack.
    if (!(error instanceof RangeError)) throw error;
    understood = false;
  }
  return { commands, understood, isPlainList: understood && isPlain };
}

function simpleCommand(words: ShellWord[], redirects: readonly RedirectionNode[], subshells: number[]): SimpleCommand {
  return {
    ...unwrap(words),
    words,
    assignments: [],
    redirections: redirects.flatMap(openedFiles),
    input: redirects.flatMap(inputText),
    runsScript: false,
    subshells,
  };
}

function openedFiles(node: RedirectionNode): Redirection[] {
  if (node.type !== "Redirect" || !node.target) return [];
  const target = readWord(node.target);
  const copiesDescriptor = node.operator.endsWith("&") && /^(\d+-?|-)$/.test(target.text);
  if (copiesDescriptor) return [];

  const files: Redirection[] = [];
  if (node.operator.includes("<")) files.push({ access: "read", target });
  if (node.operator.includes(">")) files.push({ access: "write", target });
  return files;
}

function inputText(node: RedirectionNode): string[] {
  if (node.type === "HereString") return [node.target?.value ?? ""];
  if (node.type !== "HereDoc") return [];
  // Unless the delimiter is quoted, the shell removes the backslash from `\$` before the program reads the text.
  return [node.delimiter?.quoted ? node.body.text : node.body.text.replace(/\\([$`\\])/g, "$1")];
}

/** Whether each child of this node runs in a subshell of its own. */
function startsSubshells(node: SyntaxNode): boolean {
  if (node.type === "Pipeline") return node.commands.length > 1;
  if (node.type === "Statement") return node.background === true;
  return SUBSHELLS.test(node.type);
}

function isPlainSyntax(node: SyntaxNode): boolean {
  if (node.type === "Statement" && node.background) return false;
  return [PLAIN_STRUCTURE, PLAIN_WORDS, PLAIN_REDIRECTIONS].some((types) => types.test(node.type));
}
