/** Fits text to the width of the terminal, in which a Chinese character takes two columns. */
import { eastAsianWidth } from "get-east-asian-width";

/** Chinese has no spaces, so a line may also break beside a Chinese character, but punctuation stays with its word. */
const BREAK = /(?<= )(?=[^ ])|(?<=[\p{Script=Han}，。：；？！、）”])(?=[^ ，。：；？！、）”*])(?<!\/\S*)/u;

/** Wraps each long line. Its later lines start under its first word, after any indent or bullet. */
export function wrapText(text: string, width: number): string {
  // Commands and blocks of code keep their lines, so that they can be copied.
  const wrap = (line: string, start: string, rest: string) =>
    line.includes("pnpm learn ") ? line : wrapLine(start, rest, width);
  return outsideCode(text, (prose) => prose.replace(/^( *(?:- )?)(.*)$/gm, wrap));
}

/** Joins the lines of each paragraph and wraps them again, and lines up the columns of tables. */
export function wrapMarkdown(markdown: string, width: number): string {
  const joined = outsideCode(markdown, (prose) =>
    prose.replace(/(?<=\S)\n *(?!- |\|)(?=\S)/g, " ").replace(/(^\|.*\n)+/gm, (table) => alignTable(table, width)),
  );
  return wrapText(joined, width);
}

function outsideCode(markdown: string, change: (prose: string) => string): string {
  const parts = markdown.split(/(^```.*?^```)/ms);
  return parts.map((part) => (part.startsWith("```") ? part : change(part))).join("");
}

function alignTable(table: string, width: number): string {
  const lines = table.trim().split("\n");
  const rows = lines.filter((line) => !line.startsWith("|-")).map((line) => line.slice(2, -2).split(" | "));
  const columnWidth = (column: number) => Math.max(...rows.map((cells) => widthOf(cells[column] ?? "")));
  const pad = (cell: string, column: number) => cell + " ".repeat(columnWidth(column) + 2 - widthOf(cell));
  const aligned = rows.map((cells) => wrapLine(`  ${cells.slice(0, -1).map(pad).join("")}`, cells.at(-1) ?? "", width));
  return `${aligned.join("\n")}\n`;
}

/** A word that is wider than the screen, such as a long path, is not split. */
function wrapLine(start: string, text: string, width: number): string {
  const [first = "", ...words] = text.split(BREAK);
  const lines: string[] = [];
  let line = start + first;
  for (const word of words) {
    if (widthOf(line + word.trimEnd()) > width) {
      lines.push(line.trimEnd());
      line = " ".repeat(widthOf(start));
    }
    line += word;
  }
  return [...lines, line].join("\n");
}

function widthOf(text: string): number {
  return [...text].reduce((sum, character) => sum + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}
