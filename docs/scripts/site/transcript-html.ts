/**
 * A demo's output as HTML. Each row is a label beside its text, so that the text can wrap while the label stays.
 *
 * A demo has already broken its lines at 80 columns. Wrapping those again on a phone would give long and short lines in
 * turn. So we find the breaks that the demo made, and mark them as soft, and a narrow screen ignores them.
 */
import { escapeHtml } from "../blocks/picture.ts";
import { paint } from "../blocks/transcript.ts";

const DEMO_WIDTH = 80;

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
  const firstWord = /^[^\s…]\S*/.exec(text)?.[0];
  if (!firstWord || !before || before.startsWith("── ")) return false;
  if (/[^ │]/.test(margin) || margin.length !== previous.margin.length) return false;
  return `${margin}${before} ${firstWord}`.length > DEMO_WIDTH;
}

function rowHtml({ margin, marginColour, colour, lines }: Row): string {
  const [first = ""] = lines;
  if (!margin && first.startsWith("── ")) {
    return `<span class="scene">${escapeHtml(first.replace(/^─+ | ─*$/g, ""))}</span>`;
  }
  const text = lines.map((line, index) => {
    if (index === lines.length - 1) return escapeHtml(line);
    const endsInsideWord = !line.includes(" ") && margin.length + line.length >= DEMO_WIDTH;
    return `${escapeHtml(line)}${endsInsideWord ? "" : " "}<br class="soft">`;
  });
  // CSS draws the last bar, so that it runs down the whole of a wrapped row.
  const label = margin.replace(/│ ?$/, "");
  const labelHtml =
    margin && `<span class="${marginColour}${label === margin ? "" : " bar"}">${escapeHtml(label)}</span>`;
  return `<span class="row">${labelHtml}<span class="${colour}">${text.join("")}</span></span>`;
}
