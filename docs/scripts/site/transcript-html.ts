/**
 * A demo's output as HTML. Each row is a label beside its text, so that the text can wrap while the label stays.
 *
 * A demo has already broken its lines at 80 columns. Wrapping those again on a phone would give long and short lines in
 * turn. So we find the breaks that the demo made, and mark them as soft, and a narrow screen ignores them.
 */
import { escapeHtml } from "../blocks/picture.ts";
import { columns, paint, WIDE_RUN } from "../blocks/transcript.ts";

const DEMO_WIDTH = 80;

/** The least that a demo would move to the next line: a word, or one Chinese character with its punctuation. */
const FIRST_WORD = /^(?![\s…])\p{P}*(\p{sc=Han}\p{P}*|[^\s\p{sc=Han}]+)/u;

interface Row {
  /** The label and its bar, or a ✓ or ✗. Other lines have none. */
  margin: string;
  marginColour: string;
  colour: string;
  lines: string[];
}

export function transcriptHtml(output: string): string {
  const rows: Row[] = [];
  for (const row of paint(output.trimEnd().split("\n")).map(toRow)) {
    const previous = rows.at(-1);
    if (previous && continues(previous, row)) previous.lines.push(...row.lines);
    else rows.push(row);
  }
  return `<pre class="transcript">${rows.map(rowHtml).join("")}</pre>`;
}

function toRow(pieces: ReturnType<typeof paint>[number]): Row {
  const [{ text, colour } = { text: "", colour: "plain" }, body] = pieces;
  if (body) return { margin: text, marginColour: colour, colour: body.colour, lines: [body.text] };
  const margin = colour === "plain" ? "" : text.slice(0, "✓ ".length);
  return { margin, marginColour: colour, colour, lines: [text.slice(margin.length)] };
}

/** True if `row` has no label of its own, and its first word did not fit on the line before. */
function continues(previous: Row, { margin, lines: [text = ""] }: Row): boolean {
  const before = previous.lines.at(-1) ?? "";
  const firstWord = FIRST_WORD.exec(text)?.[0];
  if (!firstWord || !before || before.startsWith("── ")) return false;
  if (/[^ │]/.test(margin) || columns(margin) !== columns(previous.margin)) return false;
  return columns(`${margin}${before} ${firstWord}`) > DEMO_WIDTH;
}

function rowHtml({ margin, marginColour, colour, lines }: Row): string {
  const [first = ""] = lines;
  if (!margin && first.startsWith("── ")) {
    return `<span class="scene">${escapeHtml(first.replace(/^─+ | ─*$/g, ""))}</span>`;
  }
  const text = lines.map((line, index) => {
    const next = lines[index + 1];
    if (next === undefined) return inColumns(line);
    return `${inColumns(line)}${brokeAtSpace(margin, line, next) ? " " : ""}<br class="soft">`;
  });
  // CSS draws the last bar, so that it runs down the whole of a wrapped row.
  const label = margin.replace(/│ ?$/, "");
  const labelClass = label === margin ? marginColour : `${marginColour} bar`;
  const labelHtml =
    margin && `<span class="${labelClass}" style="--columns:${columns(label)}">${inColumns(label)}</span>`;
  return `<span class="row">${labelHtml}<span class="${colour}">${text.join("")}</span></span>`;
}

/** Chinese has a space only between a Chinese character and a Latin word. */
function brokeAtSpace(margin: string, line: string, next: string): boolean {
  const seam = line.slice(-1) + next.slice(0, 1);
  if (columns(seam) > seam.length) return /\p{sc=Han}[\w/]|\w\p{sc=Han}/u.test(seam);
  return line.includes(" ") || columns(margin + line) < DEMO_WIDTH;
}

/** The theme makes each Chinese character as wide as two Latin ones, as a terminal does. */
function inColumns(text: string): string {
  return escapeHtml(text).replace(WIDE_RUN, '<span class="wide-text">$1</span>');
}
