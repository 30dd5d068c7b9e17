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

/** Each label is given in English and in Chinese. Any other label is blue. */
const LABELS: [RegExp, Colour][] = [
  [/^(you|task|你|任务)$/, "cyan"],
  [/^(scripted|脚本模型)$/, "magenta"],
  [/^(error|throws|错误|抛出异常)$/, "red"],
  [/^(denied|retry|notice|compress|stopped|interrupted|已拒绝|重试|通知|压缩|已停止|已中断)$/, "yellow"],
  [/^(result|note|dropped|结果|附注|已丢弃|)$/, "dim"],
];

/** A run of Chinese characters and their punctuation. */
export const WIDE_RUN = /([\p{sc=Han}\u3000-\u303f\uff01-\uff60]+)/gu;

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

    const margin = marginOf(line);
    if (!margin) return [{ text: line, colour: verdict ?? "plain" }];
    const label = margin.replaceAll("│", "").trim();
    return [
      { text: margin, colour: LABELS.find(([pattern]) => pattern.test(label))?.[1] ?? "blue" },
      { text: line.slice(margin.length), colour: "plain" },
    ];
  });
}

/** The label and its bar. A child agent's row has one more bar before them for each level. */
function marginOf(line: string): string {
  let margin = "";
  for (const [cell] of line.matchAll(/[^│]* │/gy)) {
    const width = columns(cell) - " │".length;
    if (width < 9 || width > 11) break;
    margin += cell;
  }
  return margin && line[margin.length] === " " ? `${margin} ` : margin;
}
