/** Finds the comments that open and close a generated block. */

/** Code comes first in the pattern, so that a page can show a marker without using it. */
const CODE = /^ *(?<fence>`{3,})[\s\S]*?^ *\k<fence>$|`[^`\n]+`/;
const BLOCK = /<!-- generated: (?<order>.*?) -->(?:(?<old>(?:(?!<!-- generated)[\s\S])*?)<!-- \/generated -->)?/;

export interface Block {
  /** What the opening comment asks for, such as "demo 03-skills 1". */
  order: string;
  /** What stands between the comments. It is missing if the block is never closed. */
  old?: string;
  start: number;
  end: number;
}

export function blocksIn(text: string): Block[] {
  return [...text.matchAll(new RegExp(`${CODE.source}|${BLOCK.source}`, "gm"))].flatMap((match) => {
    const { order, old } = match.groups ?? {};
    return order === undefined ? [] : { order, old, start: match.index, end: match.index + match[0].length };
  });
}

export const ordersIn = (text: string): string[] => blocksIn(text).map(({ order }) => order);

export function withoutBlocks(text: string): string {
  return blocksIn(text).reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);
}
