/** Makes a page's tables fit a phone, and lets the search find the row that defines a name. */
import type Slugger from "github-slugger";
import type Token from "markdown-it/lib/token.mjs";
import { columns } from "../blocks/transcript.ts";

/** About how many columns of text fit across a phone. */
const PHONE_WIDTH = 40;

/** `tokens` runs from `table_open` to `table_close`. With a `slugger`, each row that defines a name gets an anchor. */
export function prepareTable(tokens: Token[], slugger?: Slugger): void {
  const [head = [], ...body] = rowsOf(tokens);
  const labels = head.map(({ inline }) => textOf(inline));
  const widths = labels.map((_, column) =>
    Math.max(...[head, ...body].map((row) => columns(textOf(row[column]?.inline)))),
  );

  // On a phone, each row of a wide table becomes a list in which every value has its column's heading.
  if (widths.reduce((sum, width) => sum + width, 0) > PHONE_WIDTH) tokens[0]?.attrJoin("class", "wide");
  if (labels[0] === "mini-hermes" && labels[1] === "Hermes") tokens[0]?.attrJoin("class", "map");
  for (const row of body) {
    if (labels.length > 2)
      for (const [column, { cell }] of row.entries()) cell.attrSet("data-label", labels[column] ?? "");
    const name = slugger && definedName(row[0]?.inline);
    if (!name) continue;
    row[0]?.cell.attrSet("id", slugger.slug(`row ${name.replace(/[^\p{L}\p{N}_]+/gu, " ").trim()}`));
    row[0]?.cell.attrSet("data-defines", name);
  }
}

/** For the search index only: one more section for each row that defines a name, with that name as its title. */
export function rowsAsSections(html: string): string {
  const rows = html.matchAll(/ id="([^"]+)" data-defines="([^"]+)"[^>]*>(.*?)<\/tr>/gs);
  return [...rows].map(([, id, name, row]) => `<h2>${name}<a href="#${id}"></a></h2>${row}\n`).join("");
}

/** A row defines a name if it starts with code, such as `--plan`, or with bold words, such as **Retries**. */
function definedName(inline: Token | undefined): string | undefined {
  const parts = inline?.children?.filter(({ type, content }) => type !== "text" || content) ?? [];
  if (parts[0]?.type === "code_inline") return textOf(inline);
  if (parts[0]?.type !== "strong_open") return undefined;
  const end = parts.findIndex(({ type }) => type === "strong_close");
  return parts
    .slice(0, end)
    .map(({ content }) => content)
    .join("");
}

function rowsOf(tokens: Token[]): { cell: Token; inline?: Token }[][] {
  const rows: { cell: Token; inline?: Token }[][] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.type === "tr_open") rows.push([]);
    if (token.type === "th_open" || token.type === "td_open")
      rows.at(-1)?.push({ cell: token, inline: tokens[at + 1] });
  }
  return rows;
}

export function textOf(inline: Token | undefined): string {
  const words = inline?.children?.filter(({ type }) => type === "text" || type === "code_inline") ?? [];
  return words.map(({ content }) => content).join("");
}
