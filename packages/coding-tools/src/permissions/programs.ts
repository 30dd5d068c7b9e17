/**
 * Which programs a command line starts, and with what. A first word proves nothing: the `rm` may stand
 * behind `&&`, inside `$(…)`, after `env` or in the string given to `bash -c`.
 */
import { basename } from "node:path";
import type { SyntaxNode } from "unbash";
import { type Known, placesOf, wordValue } from "./targets.ts";

export interface Run {
  /** Without its folder. A redirection into a file is the program ">". */
  program: string;
  args: Known[];
  /** Every folder that the shell may be in by then, since a `cd` can fail or be skipped. */
  folders: Known[];
}

/** Programs that start another, with those of their own flags that take a value. */
const WRAPPERS = new Map([
  ["builtin", /^$/],
  ["busybox", /^$/],
  ["command", /^$/],
  ["env", /^(-u|--unset)$/],
  ["exec", /^-a$/],
  ["nice", /^-n$/],
  ["nohup", /^$/],
  ["setsid", /^$/],
  ["stdbuf", /^-[ioe]$/],
  ["time", /^-[fo]$/],
  ["timeout", /^(-[sk]|--signal|--kill-after)$/],
  ["xargs", /^-[adEILnPs]$/],
]);
const SHELL = /^(ba|da|z|k)?sh$/;
const MAX_NESTING = 8;
const MAX_FOLDERS = 32;

/** Undefined when the command cannot be read. */
export async function programsIn(command: string, cwd: string): Promise<Run[] | undefined> {
  const { parse, forEachChild } = await import("unbash");
  const runs: Run[] = [];
  let folders: Known[] = [cwd];
  let readable = true;

  function visit(node: SyntaxNode, nesting: number): void {
    if (nesting > MAX_NESTING || (node.type === "Script" && node.errors?.length)) readable = false;
    if (!readable) return;
    forEachChild(node, (child) => visit(child, nesting));
    if (node.type === "Redirect" && node.operator.includes(">") && node.target) {
      runs.push({ program: ">", args: [wordValue(node.target)], folders });
    }
    if (node.type !== "Command" || !node.name) return;

    const words = [node.name, ...node.args].filter((word) => word.type === "Word");
    const run = { ...unwrap(words.map(wordValue)), folders };
    runs.push(run);
    if (run.program === "cd" || run.program === "pushd") folders = afterCd(run);

    // Read as written, so that `bash -c "rm -rf $X"` shows its unknown target.
    const texts = unwrap(words.map((word) => word.value)).args;
    const input = node.redirects.map((redirect) => {
      if (redirect.type === "HereDoc") return redirect.body.text;
      return redirect.type === "HereString" ? redirect.target?.value : undefined;
    });
    const script = scriptOf(run.program, texts, input.find(Boolean));
    if (script) visit(parse(script), nesting + 1);
  }

  visit(parse(command), 0);
  return readable ? runs : undefined;
}

function unwrap([name, ...args]: Known[]): Omit<Run, "folders"> {
  const program = basename(name ?? "").toLowerCase();
  const takesValue = WRAPPERS.get(program);
  const onlyLooksUp = program === "command" && /^-[vV]$/.test(args[0] ?? "");
  if (!takesValue || onlyLooksUp) return { program, args };

  const isOwn = (arg: Known, index: number): boolean =>
    arg === undefined || /^(-|\w+=|[\d.]+[smhd]?$)/.test(arg) || takesValue.test(args[index - 1] ?? "-");
  const start = args.findIndex((arg, index) => !isOwn(arg, index));
  if (start < 0) return { program, args };
  // xargs adds arguments that nobody knows yet.
  return unwrap([...args.slice(start), ...(program === "xargs" ? [undefined] : [])]);
}

function scriptOf(program: string, args: Known[], input: string | undefined): string | undefined {
  if (program === "eval") return args.join(" ");
  if (!SHELL.test(program)) return undefined;
  const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg ?? ""));
  return flag < 0 ? input : args.slice(flag + 1).find((arg) => !arg?.startsWith("-"));
}

function afterCd({ args, folders }: Run): Known[] {
  const [target] = args.filter((arg) => !arg?.startsWith("-"));
  const all = [...new Set([...folders, ...placesOf([target && `${target}/`], folders)])];
  return all.length > MAX_FOLDERS ? [undefined] : all;
}
