/**
 * The `compare` block: an excerpt of ours, and the lines of Hermes that do the same job.
 *
 * The Markdown holds our code and links to Hermes. The site reads the same opening comment, and shows both sides.
 */
import { hermesUrl, type LineRange, readMap } from "../hermes/map.ts";
import { hermesSource } from "../hermes/source.ts";
import { excerpt } from "../regions.ts";
import { textFor } from "../text/languages.ts";
import { codeBlock, inlineCode } from "./code.ts";
import { table } from "./table.ts";

export interface Comparison {
  /** Our excerpt, as `file#name`, and its lines. */
  place: string;
  ourLines: string[];
  hermesFile: string;
  ranges: LineRange[];
  /** `ourLine` is an index into `ourLines`. */
  matches: (LineRange & { ourLine: number })[];
}

const EXAMPLE = 'compare packages/core-loop/src/loop.ts#loop agent/conversation_loop.py:563-588 "while (true)"=563';

export function compareBlock(args: string[], page: string): string {
  const { place, ourLines, hermesFile, ranges, matches } = parseComparison(args);
  // Where the wheel is on disk, this throws if Hermes has no such file or lines.
  hermesSource()?.lines(hermesFile, ranges);
  const text = textFor(page);
  const link = (range: LineRange): string =>
    `[${text.excerpt.lines(range.from, range.to)}](${hermesUrl(hermesFile, range)})`;
  const rows = matches.map((match, index) => [
    String(index + 1),
    inlineCode(ourLines[match.ourLine]?.trim() ?? ""),
    link(match),
  ]);
  return [
    codeBlock(place, page),
    text.compare.hermes(readMap().release.version, `\`${hermesFile}\``, text.compare.list(ranges.map(link))),
    table(text.compare.columns, rows),
  ].join("\n\n");
}

export function parseComparison([place = "", hermes = "", ...pairs]: string[]): Comparison {
  const [hermesFile = "", lines] = hermes.split(":");
  if (!lines || !pairs.length) {
    throw new Error(`A comparison needs our excerpt, Hermes' file and lines, and a match. For example: ${EXAMPLE}`);
  }
  const [path = "", name] = place.split("#");
  const ourLines = excerpt(path, name).text.split("\n");
  const ranges = lines.split(",").map(parseRange);
  if (ranges.some(({ from }, index) => from <= (ranges[index - 1]?.to ?? 0))) {
    throw new Error(`The ranges ${lines} must be in the order of the file, and must not overlap.`);
  }

  const matches = pairs.map((pair) => {
    const [, piece, target = ""] = /^"([^"]+)"=(.+)$/.exec(pair) ?? [];
    if (!piece) throw new Error(`Cannot read the match ${pair}. Write it like "while (true)"=563 or "await"=575-577.`);
    const range = parseRange(target);
    if (!ranges.some(({ from, to }) => from <= range.from && range.to <= to)) {
      throw new Error(`The match ${pair} is outside the lines of Hermes that the block shows (${lines}).`);
    }
    return { ...range, ourLine: onlyLineWith(piece, ourLines, place) };
  });
  return { place, ourLines, hermesFile, ranges, matches };
}

function parseRange(text: string): LineRange {
  const [, from, to = from] = /^([1-9]\d*)(?:-(\d+))?$/.exec(text) ?? [];
  if (!from || Number(to) < Number(from)) throw new Error(`"${text}" is not a range of lines, such as 563 or 563-588.`);
  return { from: Number(from), to: Number(to) };
}

function onlyLineWith(piece: string, lines: string[], place: string): number {
  const found = lines.filter((line) => line.includes(piece));
  if (found.length === 0) throw new Error(`No line of ${place} contains "${piece}".`);
  if (found.length > 1) {
    const shown = found.map((line) => line.trim()).join("  |  ");
    throw new Error(`${found.length} lines of ${place} contain "${piece}". Choose text that only one has: ${shown}`);
  }
  return lines.findIndex((line) => line.includes(piece));
}
