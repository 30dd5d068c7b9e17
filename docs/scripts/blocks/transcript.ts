/** A demo prints no colours into a pipe. This reads them back from its labels, for the site and the picture. */
import { eastAsianWidth } from "get-east-asian-width";

export const COLOURS = {
  plain: "#e8e8ec",
  dim: "#a9aeba",
  red: "#f59a9a",
  green: "#8fd6a0",
  yellow: "#f0c36c",
  blue: "#8fb8f5",
  magenta: "#d9a6f2",
  cyan: "#7fd8dc",
};
type Colour = keyof typeof COLOURS;

const LABELS: [RegExp, Colour][] = [
  [/^(you|task)$/, "cyan"],
  [/^scripted$/, "magenta"],
  [/^(error|throws)$/, "red"],
  [/^(denied|retry|notice|compress|stopped|interrupted)$/, "yellow"],
  [/^(result|note|dropped|)$/, "dim"],
];

/** How wide text is in a terminal, where a Chinese character takes two columns. */
export function columns(text: string): number {
  return [...text].reduce((sum, character) => sum + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}

/** A row is two pieces, its label and its text. Any other line is one. */
export function paint(lines: string[]): { text: string; colour: Colour }[][] {
  let verdict: Colour | undefined;
  return lines.map((line) => {
    if (/^[✓✗]/.test(line)) verdict = line.startsWith("✓") ? "green" : "red";
    else if (!/^ {2}\S/.test(line) || line.includes("│")) verdict = undefined;

    const [, margin, text = ""] = /^((?:.{9,11} │)+ ?)(.*)$/.exec(line) ?? [];
    if (!margin) return [{ text: line, colour: verdict ?? "plain" }];
    const label = margin.replaceAll("│", "").trim();
    return [
      { text: margin, colour: LABELS.find(([pattern]) => pattern.test(label))?.[1] ?? "blue" },
      { text, colour: "plain" },
    ];
  });
}
