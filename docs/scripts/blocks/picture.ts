/** A scene as a picture of a terminal. It has its own background, so it suits a light page and a dark one. */
import type { Text } from "../text/en.ts";
import { COLOURS, columns, paint, WIDE_RUN } from "./transcript.ts";

const [CHARACTER, LINE, MARGIN, BAR] = [8.4, 19, 18, 36];

export function picture(command: string, scene: string, { title, label }: Text["picture"]): string {
  const lines = [`$ ${command}`, "…", ...scene.split("\n")];
  const width = Math.ceil(Math.max(...lines.map(columns)) * CHARACTER + 2 * MARGIN);
  const height = BAR + lines.length * LINE + 2 * MARGIN;

  const rows = paint(lines).flatMap((pieces, index) => {
    const y = BAR + MARGIN + index * LINE + 13;
    const runs = pieces.flatMap(({ text, colour }) => text.split(WIDE_RUN).map((run) => ({ run, colour })));
    // Fonts differ in width, so each run of Latin or Chinese text is told its own place and width.
    return runs.flatMap(({ run, colour }, at) => {
      const start = runs.slice(0, at).reduce((sum, before) => sum + columns(before.run), 0);
      const place = `x="${(MARGIN + start * CHARACTER).toFixed(1)}" y="${y}" textLength="${(columns(run) * CHARACTER).toFixed(1)}"`;
      return run.trim()
        ? `<text xml:space="preserve" ${place} fill="${COLOURS[colour]}">${escapeHtml(run)}</text>`
        : [];
    });
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">`,
    `<title>${escapeHtml(title(command) + label)}</title>`,
    `<rect width="${width}" height="${height}" rx="10" fill="#22252d"/>`,
    `<path d="M0 ${BAR}H${width}" stroke="#3c414d"/>`,
    `<text x="${width / 2}" y="23" text-anchor="middle" font-family="system-ui, sans-serif" font-size="13" fill="${COLOURS.dim}">${label}</text>`,
    ...rows,
    "</svg>\n",
  ].join("\n");
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"{]/g, (character) => `&#${character.charCodeAt(0)};`);
}
