/** Highlighted source as rows of HTML, with line numbers and marked lines. */
import type MarkdownIt from "markdown-it";
import { escapeHtml } from "../blocks/picture.ts";
import type { LineRange } from "../hermes/map.ts";
import { languageOf } from "../regions.ts";

type Highlighter = { options: Pick<MarkdownIt["options"], "highlight"> };

/** Some lines to highlight. `label` is shown beside the first of them. */
export interface Mark extends LineRange {
  label?: string;
}

/** Lines `range` of a file, of which `lines` is the whole. */
export function listing(md: Highlighter, path: string, lines: string[], range: LineRange, marks: Mark[]): string {
  const shown = withoutSharedIndent(lines.slice(range.from - 1, range.to));
  // If the range starts inside a Python docstring, the highlighter must see the quotes that opened it.
  const quotesBefore =
    lines
      .slice(0, range.from - 1)
      .join("\n")
      .split('"""').length - 1;
  const opening = path.endsWith(".py") && quotesBefore % 2 === 1 ? ['"""'] : [];
  const highlighted = highlight(md, [...opening, ...shown], languageOf(path)).slice(opening.length);

  const rows = shown.map((line, index) => {
    const number = range.from + index;
    const isMarked = marks.some(({ from, to }) => from <= number && number <= to);
    const labels = marks.flatMap(({ from, label }) => (from === number && label ? `<b>${escapeHtml(label)}</b>` : []));
    const code = `<code style="--indent:${Math.max(0, line.search(/\S/))}ch">${highlighted[index] ?? ""}</code>`;
    return `<div class="row${isMarked ? " marked" : ""}"><i data-line="${number}">${labels.join("")}</i>${code}</div>`;
  });
  return `<div class="listing vp-code">${rows.join("")}</div>`;
}

/** One string of HTML for each line. The highlighter escapes the source, so markup in it stays text. */
export function highlight(md: Highlighter, lines: string[], language: string): string[] {
  const html = md.options.highlight?.(lines.join("\n"), language, "") ?? "";
  return html.replace(/^.*?<code>|<\/code>.*$/gs, "").split("\n");
}

/**
 * Hands HTML to Vue as one string. Vue then does not compile it, which is much faster and leaves `{{ }}` in the
 * source alone. The search index also skips it.
 */
export function uncompiled(html: string): string {
  return `<div v-html='${attributeJson(html)}' />`;
}

/** A value for a Vue attribute in single quotes. */
export function attributeJson(value: unknown): string {
  return JSON.stringify(value).replace(/['&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function withoutSharedIndent(lines: string[]): string[] {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent));
}
