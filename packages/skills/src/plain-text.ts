/** Skills come from strangers and drafts from a model, so their text must not steer a terminal or hide in one. */

/** Control characters, the marks that reverse text, and the "tag" letters that models read but people cannot see. */
const UNSEEN = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

export function printable(text: string): string {
  return text.replace(UNSEEN, "");
}

export function oneLine(text: string): string {
  return printable(text)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** One line of at most `length` characters. Half an emoji would make some providers refuse the request. */
export function clip(text: string, length: number): string {
  const line = oneLine(text);
  return line.length <= length ? line : `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
