/** All that a demo prints goes through here: it is wrapped, escaped, and coloured if the output is a terminal. */
import { chooseLanguage, translate, translateLabel } from "./language.ts";
import { Steady } from "./steady.ts";
import { padding, wrap } from "./wrap.ts";

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 };
export type Colour = keyof typeof COLOURS;

const WIDTH = 80;
const NARROWEST = 30;
const LABEL = 9;
/** However deep a child agent is, its text keeps this share of the line. */
const TEXT_SHARE = 3 / 8;

export class Screen {
  readonly steady = new Steady();
  private last: "title" | "text" | "row" | "verdict" | undefined;

  constructor(private readonly out: NodeJS.WriteStream = process.stdout) {}

  title(text: string): void {
    this.print("title", ["", this.rule("━", text)]);
  }

  heading(text: string): void {
    this.print("title", ["", this.rule("─", this.clean(text))]);
  }

  text(text: string, colour?: Colour): void {
    const lines = wrap(this.clean(text), this.width).map((line) => this.paint(colour, line));
    this.print("text", ["", ...lines]);
  }

  row(label: string, text: string, colour: Colour, { lines: most = Infinity, depth = 0 } = {}): void {
    const margin = `${" ".repeat(LABEL)} │`.repeat(depth);
    const room = this.width - margin.length - LABEL - 3;
    const all = wrap(this.clean(text), Math.max(room, Math.floor(this.width * TEXT_SHARE)));
    const shown =
      all.length > most ? [...all.slice(0, most - 1), translate("… {0} more lines", all.length - most + 1)] : all;
    const lines = shown.map((line, index) => {
      const word = index ? "" : translateLabel(label);
      const name = this.paint(colour, padding(word, LABEL) + word);
      const body = colour === "dim" ? this.paint(colour, line) : line;
      return `${this.paint("dim", margin)}${name} ${this.paint("dim", "│")} ${body}`.trimEnd();
    });
    this.print("row", lines);
  }

  verdict(good: boolean, text: string): void {
    const lines = wrap(this.clean(text), this.width - 2).map(
      (line, index) => `${index ? " " : good ? "✓" : "✗"} ${line}`,
    );
    this.print("verdict", [this.paint(good ? "green" : "red", lines.join("\n"))]);
  }

  /** A terminal that breaks a long line may start the next with "。", so Chinese is fitted to a narrow terminal here. */
  private get width(): number {
    if (chooseLanguage() === "en" || !this.out.isTTY || !this.out.columns) return WIDTH;
    return Math.max(NARROWEST, Math.min(WIDTH, this.out.columns));
  }

  /** A title between two strokes and a line to the right edge. */
  private rule(stroke: string, text: string): string {
    const lines = wrap(text, this.width - "── ".length).map(
      (line, index) => `${index ? "  " : stroke.repeat(2)} ${line}`,
    );
    const last = lines.pop() ?? "";
    return this.paint("bold", [...lines, `${last} ${padding(`${last} `, this.width, stroke)}`.trimEnd()].join("\n"));
  }

  private print(kind: typeof this.last, lines: string[]): void {
    const gap = kind !== this.last && lines[0] !== "" ? "\n" : "";
    this.out.write(`${gap}${lines.join("\n")}\n`);
    this.last = kind;
  }

  private clean(text: string): string {
    return harmless(this.steady.text(text)).trimEnd();
  }

  private paint(colour: Colour | undefined, text: string): string {
    return text && colour && this.out.isTTY && this.out.hasColors() ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
  }
}

/** Control characters could clear the screen, set the clipboard or reorder a line. We print them as escapes. */
export function harmless(text: string): string {
  const plain = text.replaceAll("\r\n", "\n").replaceAll("\t", "  ");
  const spell = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return plain.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, spell);
}
