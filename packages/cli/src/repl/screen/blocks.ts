/** What the transcript is made of: plain lines, and Markdown. Each fits itself to the screen's width. */
import { Markdown, type MarkdownTheme, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { printable } from "../../output/printable.ts";
import type { Style } from "../../output/style.ts";

export type Block = (width: number) => string[];

/** The library's time to wrap a word grows with the square of its length, and a minified file is one word. */
const LONG_WORD = /(?<!\S)\S{1000,}/gu;
const broken = (text: string): string => text.replace(LONG_WORD, (word) => word.replace(/.{1000}(?=.)/gu, "$&\n"));

/** The text is already safe to print, and may be coloured. */
export function textBlock(raw: string): Block {
  const text = broken(raw);
  return remembered((width) => text.split("\n").flatMap((line) => wrap(line, width)));
}

export function markdownBlock(text: string, style: Style): Block {
  const clean = printable(text).trim();
  // The renderer recurses, and takes seconds over quotes that are hundreds deep.
  if (/^( *>){20}/m.test(clean)) return textBlock(clean);
  const markdown = new Markdown(broken(clean), 0, 0, theme(style));
  return remembered((width) => {
    try {
      return markdown.render(width).map((line) => fit(line.trimEnd(), width));
    } catch {
      return textBlock(clean)(width);
    }
  });
}

/** The library ends the program over a line that is too wide. */
export function fit(line: string, width: number): string {
  return visibleWidth(line) > width ? truncateToWidth(line, width, "…") : line;
}

/** A wrapped line goes on under its own indent, or under its last column if it is a row and there is room. */
function wrap(raw: string, width: number): string[] {
  const line = raw.replaceAll("\t", "    ");
  if (visibleWidth(line) <= width) return [line];
  const [columns, indent] = [/^[ -~]*\S {2,}(?=\S)/, /^\*? */].map((start) => start.exec(line.slice(0, width))?.[0]);
  // With no room there, a row's last column goes below the others. At the margin it would look like the next row.
  if (columns && columns.length > width / 2 && width >= 20) {
    const below = wrapTextWithAnsi(line.slice(columns.length), width - 4);
    return [columns.trimEnd(), ...below.map((piece) => fit(`    ${piece}`, width))];
  }
  const head = [columns, indent].find((start) => start !== undefined && start.length <= width / 2) ?? "";
  const pieces = wrapTextWithAnsi(line.slice(head.length), Math.max(2, width - head.length));
  return pieces.map((piece, at) => fit((at ? " ".repeat(head.length) : head) + piece, width));
}

function remembered(draw: Block): Block {
  let last: { width: number; lines: string[] } | undefined;
  return (width) => {
    if (last?.width !== width) last = { width, lines: draw(width) };
    return last.lines;
  };
}

function theme({ bold, dim, italic, underline, struck, cyan, green }: Style): MarkdownTheme {
  return {
    heading: cyan,
    link: cyan,
    linkUrl: dim,
    code: cyan,
    codeBlock: green,
    codeBlockBorder: dim,
    quote: dim,
    quoteBorder: dim,
    hr: dim,
    listBullet: cyan,
    bold,
    italic,
    underline,
    strikethrough: struck,
  };
}
