/** Matches a regular expression against the lines of files, with limits on time and on the length of a line. */
import { sliceText } from "./display.ts";
import { orUndefined } from "./errors.ts";
import { MAX_CHARACTERS, withinTimeLimit } from "./limits.ts";
import { type Block, type Line, linesOf } from "./lines.ts";
import { escapedJson, foldLookAlikes } from "./look-alikes.ts";

export type Match = Pick<Block, "path" | "line" | "text">;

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

function searchBlock(block: Block, { regex, firstOnly }: Search, matches: Match[]): void {
  for (const each of linesOf(block)) {
    const found = regex.exec(each.text);
    if (found) matches.push({ path: block.path, line: each.line, text: excerpt(each, found.index) });
    // A page cannot hold more matches than characters, so there is no need to find more.
    if ((found && firstOnly) || matches.length >= MAX_CHARACTERS) return;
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
  const folded = orUndefined(() => new RegExp(source, regex.flags));
  if (!folded) return undefined;
  return withinTimeLimit(() => {
    for (const { path, line, text } of candidates) {
      const lines = foldLookAlikes(text).split("\n");
      const index = lines.findIndex((content) => folded.test(content));
      if (index < 0) continue;
      return { path, line: line + index, text: escapedJson(sliceText(text.split("\n")[index] ?? "", 0, SHOWN_WIDTH)) };
    }
    return undefined;
  });
}

/** Cuts a long line to the part around position `at`. */
export function excerpt({ line, column, text }: Line, at = 0): string {
  if (text.length <= SHOWN_WIDTH) return text;
  const before = sliceText(text, 0, Math.max(0, at - SHOWN_WIDTH / 3)).length;
  const part = sliceText(text, before, before + SHOWN_WIDTH);
  return `${before ? "…" : ""}${part} [line cut; read with offset=${line}, column=${column + before}]`;
}
