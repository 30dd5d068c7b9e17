/** The matching half of `grep`: no pattern may hang it, and no line may flood the result. */
import { readPieces } from "../files/read-pieces.ts";
import { withinTimeLimit } from "../files/time-limit.ts";
import { MAX_CHARACTERS, sliceWhole } from "./limits.ts";

/** Some lines of a file, and where the first of them starts. Both numbers count from 1. */
export interface Block {
  path: string;
  line: number;
  column: number;
  text: string;
}

type Match = Omit<Block, "column">;

const SHOWN_WIDTH = 300;
const LONGEST_BLOCK = 4 << 20;
const OVERLAP = 10_000;

/** Models write the dialect of the grep command, which JavaScript would misread without complaint. */
const POSIX_CLASSES: Record<string, string> = {
  "[:alnum:]": "A-Za-z0-9",
  "[:alpha:]": "A-Za-z",
  "[:blank:]": " \\t",
  "[:digit:]": "0-9",
  "[:lower:]": "a-z",
  "[:punct:]": "!-/:-@\\[-`{-~",
  "[:space:]": "\\s",
  "[:upper:]": "A-Z",
  "[:xdigit:]": "0-9A-Fa-f",
};

export function compile(pattern: string): RegExp {
  if (pattern.length > 10_000) throw new Error("The pattern is over 10,000 characters long. Search for a part of it.");
  const source = pattern.replace(/^\(\?i\)/, "").replace(/\[:[a-z]+:\]/g, (name) => POSIX_CLASSES[name] ?? name);
  try {
    return new RegExp(source, (pattern.startsWith("(?i)") ? "i" : "") + (/\\[pPu]\{/.test(source) ? "u" : ""));
  } catch (error) {
    throw new Error(`${(error as Error).message}. To match a character such as ( or [ itself, put \\ before it.`);
  }
}

/** Blocks end at line ends. Only a line of many megabytes is split, into blocks that overlap. */
export function* readBlocks(path: string): Generator<Block> {
  let [line, column, text] = [1, 1, ""];
  for (const piece of readPieces(path)) {
    const end = text.lastIndexOf("\n");
    if (end >= 0) {
      yield { path, line, column, text: text.slice(0, end) };
      for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) line++;
      [column, text] = [1, text.slice(end + 1)];
    } else if (text.length > LONGEST_BLOCK) {
      yield { path, line, column, text };
      [column, text] = [column + text.length - OVERLAP, text.slice(-OVERLAP)];
    }
    text += piece;
  }
  if (text) yield { path, line, column, text: text.endsWith("\n") ? text.slice(0, -1) : text };
}

/** A file on which the pattern runs out of time joins `slow`, and the search goes on until `slow` is full. */
export function searchBlocks(blocks: Block[], regex: RegExp, slow: Set<string>, maxSlow: number): Match[] {
  const matches: Match[] = [];
  // Most files hold no match. One look at a whole block shows that, if the pattern cannot see past a line's end.
  const anywhere = /\\[sDWpPnxuc\d]|\[\^|\(\?<?!/.test(regex.source) ? /^/ : new RegExp(regex, `${regex.flags}m`);
  let next = 0;
  const searchRest = (): void => {
    for (const block of blocks.slice(next)) {
      if (!slow.has(block.path) && anywhere.test(block.text)) searchBlock(block, regex, matches);
      next++;
    }
  };
  while (next < blocks.length && slow.size < maxSlow) {
    withinTimeLimit(searchRest);
    const stuck = blocks[next];
    if (stuck) slow.add(stuck.path);
  }
  return matches;
}

function searchBlock({ path, line, column, text }: Block, regex: RegExp, matches: Match[]): void {
  // No page holds as many matches as it holds characters, so there is no need to find more.
  for (let start = 0; start <= text.length && matches.length < MAX_CHARACTERS; line++, column = 1) {
    const newline = text.indexOf("\n", start);
    const end = newline < 0 ? text.length : newline;
    const content = text.slice(start, end);
    const at = regex.exec(content)?.index ?? -1;
    if (at >= 0) matches.push({ path, line, text: excerpt(content, at, line, column) });
    start = end + 1;
  }
}

function excerpt(content: string, at: number, line: number, column: number): string {
  if (content.length <= SHOWN_WIDTH) return content;
  const before = sliceWhole(content, 0, Math.max(0, at - SHOWN_WIDTH / 3)).length;
  const part = sliceWhole(content, before, before + SHOWN_WIDTH);
  return `${before ? "…" : ""}${part} [line cut; read with offset=${line}, column=${column + before}]`;
}
