/** Matches a regular expression against the lines of files, with limits on time and on the length of a line. */
import { sliceText } from "./display.ts";
import { formatOfFile } from "./file-encoding.ts";
import { readPieces } from "./files.ts";
import { MAX_CHARACTERS, withinTimeLimit } from "./limits.ts";
import { escapedJson, foldLookAlikes } from "./look-alikes.ts";
import type { SeenOptions } from "./seen-files.ts";

/** Some lines of a file, and where the first of them starts. Both numbers count from 1. */
export interface Block {
  path: string;
  line: number;
  column: number;
  text: string;
}

export type Match = Omit<Block, "column">;

export interface Search {
  regex: RegExp;
  /** Stop at the first match in each block. */
  firstOnly?: boolean;
  /** The files on which the pattern ran out of time. */
  slowFiles: Set<string>;
}

/** A search gives up after this many slow files. */
export const MAX_SLOW_FILES = 2;

const SHOWN_WIDTH = 300;
const LONGEST_BLOCK = 4 << 20;
const OVERLAP = 10_000;

/** Models often use the POSIX classes of the grep command. JavaScript would silently read them as something else. */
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

export function compileRegex(pattern: string, ignoreCase = false): RegExp {
  if (pattern.length > 10_000) throw new Error("The pattern is over 10,000 characters long. Search for a part of it.");
  const source = pattern.replace(/^\(\?i\)/, "").replace(/\[:[a-z]+:\]/g, (name) => POSIX_CLASSES[name] ?? name);
  const caseFlag = ignoreCase || pattern.startsWith("(?i)") ? "i" : "";
  const unicodeFlag = /\\[pPu]\{/.test(source) ? "u" : "";
  try {
    return new RegExp(source, caseFlag + unicodeFlag);
  } catch (error) {
    throw new Error(`${(error as Error).message}. To match a character such as ( or [ itself, put \\ before it.`);
  }
}

/** Yields a file in blocks that end at line ends. Only a line of many megabytes is split, into blocks that overlap. */
export function* readBlocks(path: string, options: SeenOptions): Generator<Block> {
  let [line, column, text] = [1, 1, ""];
  for (const piece of readPieces(path, (bytes, isWhole) => formatOfFile(bytes, path, options, { isWhole }))) {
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

/** If the pattern runs out of time on a file, the file is added to `slowFiles` and the search goes on. */
export function searchBlocks(blocks: Block[], search: Search): Match[] {
  const { regex, slowFiles } = search;
  const matches: Match[] = [];
  // Most blocks have no match, and one test of the whole block shows that quickly. This only works if the
  // pattern has nothing that can match or look past a line end, such as \s or [^a].
  const canSeeLineEnd = /\\[sDWpPnxuc\d]|\[\^|\(\?<?!/.test(regex.source);
  const quickTest = canSeeLineEnd ? /^/ : new RegExp(regex, `${regex.flags}m`);
  let next = 0;
  const searchRest = (): void => {
    for (const block of blocks.slice(next)) {
      if (!slowFiles.has(block.path) && quickTest.test(block.text)) searchBlock(block, search, matches);
      next++;
    }
  };
  while (next < blocks.length && slowFiles.size < MAX_SLOW_FILES) {
    withinTimeLimit(searchRest);
    const stuck = blocks[next];
    if (stuck) slowFiles.add(stuck.path);
  }
  return matches;
}

function searchBlock({ path, line, column, text }: Block, { regex, firstOnly }: Search, matches: Match[]): void {
  // A page cannot hold more matches than characters, so there is no need to find more.
  for (let start = 0; start <= text.length && matches.length < MAX_CHARACTERS; line++, column = 1) {
    const newline = text.indexOf("\n", start);
    const end = newline < 0 ? text.length : newline;
    const content = text.slice(start, end);
    const at = regex.exec(content)?.index ?? -1;
    if (at >= 0) matches.push({ path, line, text: excerpt(content, at, line, column) });
    if (at >= 0 && firstOnly) return;
    start = end + 1;
  }
}

/** The first line that matches only if look-alike characters are treated as equal. Its text is escaped JSON. */
export function findLookAlikeLine(blocks: Block[], regex: RegExp): Match | undefined {
  const isAscii = (text: string): boolean => Buffer.byteLength(text) === text.length;
  const candidates = isAscii(regex.source) ? blocks.filter(({ text }) => !isAscii(text)) : blocks;
  if (!candidates.length) return undefined;
  // Folding turns "（" into "(", which must not become syntax.
  const source = regex.source.replace(/(\\?)(\p{L}?\P{ASCII}+)/gu, (_, backslash: string, run: string) => {
    const folded = foldLookAlikes(run).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return isAscii(run[0] ?? "") ? backslash + folded : folded;
  });
  return withinTimeLimit(() => {
    const folded = tryRegex(source, regex.flags);
    for (const { path, line, text } of folded ? candidates : []) {
      const index = foldLookAlikes(text)
        .split("\n")
        .findIndex((content) => folded?.test(content));
      if (index < 0) continue;
      return { path, line: line + index, text: escapedJson(sliceText(text.split("\n")[index] ?? "", 0, SHOWN_WIDTH)) };
    }
    return undefined;
  });
}

function tryRegex(source: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

/** Cuts a long line to the part around position `at`. */
export function excerpt(content: string, at: number, line: number, column: number): string {
  if (content.length <= SHOWN_WIDTH) return content;
  const before = sliceText(content, 0, Math.max(0, at - SHOWN_WIDTH / 3)).length;
  const part = sliceText(content, before, before + SHOWN_WIDTH);
  return `${before ? "…" : ""}${part} [line cut; read with offset=${line}, column=${column + before}]`;
}
