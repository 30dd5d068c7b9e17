/** The blocks of the transcript: plain text and Markdown. A block is a function from a width to wrapped lines. */
import { Markdown, type MarkdownTheme, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { printable } from "@mini-hermes/core-loop/parts";
import type { Style } from "../../output/style.ts";
import type { Highlighter } from "./highlight.ts";

export type Block = (width: number) => string[];

/** pi-tui takes quadratic time to wrap one long word, such as a minified file, so we break such words first. */
const LONG_WORD = /(?<!\S)\S{1000,}/gu;
const breakLongWords = (text: string): string =>
  text.replace(LONG_WORD, (word) => word.replace(/.{1000}(?=.)/gu, "$&\n"));

/** The caller must have made the text safe to print. It may have colours. */
export function textBlock(raw: string): Block {
  const text = breakLongWords(raw);
  return cachedByWidth((width) => text.split("\n").flatMap((line) => wrap(line, width)));
}

export function markdownBlock(text: string, style: Style, highlighter: Highlighter): Block {
  const clean = printable(text).trim();
  // The Markdown renderer is recursive, and takes seconds on block quotes that are nested hundreds deep.
  if (/^( *>){20}/m.test(clean)) return textBlock(clean);
  const markdownTheme = { ...theme(style), highlightCode: highlighter.highlight };
  function draw(width: number): string[] {
    try {
      return new Markdown(breakLongWords(clean), 0, 0, markdownTheme)
        .render(width)
        .map((line) => fit(line.trimEnd(), width));
    } catch {
      return textBlock(clean)(width);
    }
  }
  // Two caches, so that the block is drawn again, with colours, when the highlighter has loaded.
  const [plain, highlighted] = [cachedByWidth(draw), cachedByWidth(draw)];
  return (width) => (highlighter.isLoaded() ? highlighted : plain)(width);
}

/** Cuts a line to the screen's width. pi-tui throws if it is given a wider one. */
export function fit(line: string, width: number): string {
  return visibleWidth(line) > width ? truncateToWidth(line, width, "…") : line;
}

/** Wraps a line with a hanging indent. A table's row continues under its last column if there is room for that. */
function wrap(raw: string, width: number): string[] {
  const line = raw.replaceAll("\t", "    ");
  if (visibleWidth(line) <= width) return [line];
  const [columns, indent] = [/^[ -~]*\S {2,}(?=\S)/, /^\*? */].map((start) => start.exec(line.slice(0, width))?.[0]);
  // If there is no room, the last column goes on lines of its own. They are indented, or they would look like new rows.
  if (columns && columns.length > width / 2 && width >= 20) {
    const below = wrapTextWithAnsi(line.slice(columns.length), width - 4);
    return [columns.trimEnd(), ...below.map((piece) => fit(`    ${piece}`, width))];
  }
  const head = [columns, indent].find((start) => start !== undefined && start.length <= width / 2) ?? "";
  const pieces = wrapTextWithAnsi(line.slice(head.length), Math.max(2, width - head.length));
  return pieces.map((piece, at) => fit((at ? " ".repeat(head.length) : head) + piece, width));
}

function cachedByWidth(draw: Block): Block {
  let last: { width: number; lines: string[] } | undefined;
  return (width) => {
    if (last?.width !== width) last = { width, lines: draw(width) };
    return last.lines;
  };
}

function theme(style: Style): MarkdownTheme {
  const { dim, cyan } = style;
  const highlighted = { heading: cyan, link: cyan, code: cyan, listBullet: cyan };
  const dimmed = { linkUrl: dim, codeBlockBorder: dim, quote: dim, quoteBorder: dim, hr: dim };
  return { ...style, ...highlighted, ...dimmed, codeBlock: (line) => line };
}
