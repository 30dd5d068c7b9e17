/** All that a demo prints goes through here: it is wrapped, escaped, and coloured if the output is a terminal. */
import { Steady } from "./steady.ts";

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 };
export type Colour = keyof typeof COLOURS;

const WIDTH = 80;
const LABEL = 9;

export class Screen {
  readonly steady = new Steady();
  private last: "title" | "text" | "row" | "verdict" | undefined;

  constructor(private readonly out: NodeJS.WriteStream = process.stdout) {}

  title(text: string): void {
    this.print("title", ["", this.paint("bold", `━━ ${text} `.padEnd(WIDTH, "━"))]);
  }

  heading(text: string): void {
    this.print("title", ["", this.paint("bold", `── ${this.clean(text)} `.padEnd(WIDTH, "─"))]);
  }

  text(text: string, colour?: Colour): void {
    const lines = wrap(this.clean(text), WIDTH).map((line) => this.paint(colour, line));
    this.print("text", ["", ...lines]);
  }

  row(label: string, text: string, colour: Colour, { lines: most = Infinity, depth = 0 } = {}): void {
    const margin = `${" ".repeat(LABEL)} │`.repeat(depth);
    const all = wrap(this.clean(text), Math.max(30, WIDTH - margin.length - LABEL - 3));
    const shown = all.length > most ? [...all.slice(0, most - 1), `… ${all.length - most + 1} more lines`] : all;
    const lines = shown.map((line, index) => {
      const name = this.paint(colour, (index ? "" : label).padStart(LABEL));
      const body = colour === "dim" ? this.paint(colour, line) : line;
      return `${this.paint("dim", margin)}${name} ${this.paint("dim", "│")} ${body}`.trimEnd();
    });
    this.print("row", lines);
  }

  verdict(good: boolean, text: string): void {
    const lines = wrap(this.clean(text), WIDTH - 2).map((line, index) => `${index ? " " : good ? "✓" : "✗"} ${line}`);
    this.print("verdict", [this.paint(good ? "green" : "red", lines.join("\n"))]);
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

/** Breaks at spaces, or inside a word that is longer than a line. */
function wrap(text: string, width: number): string[] {
  const piece = new RegExp(`.{1,${width}}(?: +|$)|.{${width}}`, "gu");
  return text.split("\n").flatMap((line) => (line.match(piece) ?? [""]).map((each) => each.trimEnd()));
}
