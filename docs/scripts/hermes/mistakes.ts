/** What can be wrong with the map, on Hermes's side and on ours. */
import { type HermesMap, parseRange, parseReference } from "./map.ts";

type Files = HermesMap["files"];

/** Every Hermes file that the map names, with the symbols that it names there. */
export function named({ chapters, files, unpackaged }: HermesMap): Map<string, Set<string>> {
  const all = new Map(Object.entries(files).map(([path, { symbols }]) => [path, new Set(Object.keys(symbols))]));
  const references = Object.values(chapters).flatMap(({ rows }) => rows.flatMap(({ hermes }) => hermes));
  for (const { path, symbols } of references.filter((each) => !unpackaged.includes(each)).map(parseReference)) {
    all.set(path, new Set([...(all.get(path) ?? []), ...symbols.map(({ name }) => name)]));
  }
  return all;
}

export function hermesMistakes(map: HermesMap, real: Files): string[] {
  return [...symbolMistakes(map, real), ...rangeMistakes(map, real)];
}

function rangeMistakes({ chapters }: HermesMap, real: Files): string[] {
  const references = Object.values(chapters).flatMap(({ rows }) => rows.flatMap(({ hermes }) => hermes));
  return references.map(parseReference).flatMap(({ path, symbols }) =>
    symbols.flatMap(({ name, lines }) => {
      const whole = parseRange(real[path]?.symbols[name] ?? "");
      const isInside = !lines || (whole.from <= lines.from && lines.from <= lines.to && lines.to <= whole.to);
      return isInside ? [] : `Lines ${lines.from}-${lines.to} of ${path} are not inside ${name}.`;
    }),
  );
}

function symbolMistakes(map: HermesMap, real: Files): string[] {
  return [...named(map)].flatMap(([path, symbols]) => {
    const [claimed, file] = [map.files[path], real[path]];
    if (!file) return `The release has no file ${path}.`;
    const wrong = [...symbols].flatMap((symbol) => {
      const [said, lines] = [claimed?.symbols[symbol], file.symbols[symbol]];
      if (!lines) return `${path} has no symbol ${symbol}.`;
      return said === lines ? [] : `${symbol} in ${path} is at lines ${lines}; the map says ${said ?? "nothing"}.`;
    });
    if (claimed?.lines === file.lines) return wrong;
    return [`${path} has ${file.lines} lines; the map says ${claimed?.lines ?? "nothing"}.`, ...wrong];
  });
}

/** `sources` are the source files of all published packages. */
export function ourMistakes({ chapters }: HermesMap, sources: string[]): string[] {
  const places = Object.values(chapters).flatMap((chapter) =>
    chapter.rows.flatMap(({ ours }) =>
      ours.map((each) => `packages/${chapter.package}/src/${each}`.replace(/\/\.$/, "")),
    ),
  );
  const covers = (place: string, file: string): boolean => `${file}/`.startsWith(`${place}/`);
  const unmatched = Object.values(chapters).flatMap(({ rows }) =>
    rows.filter((row) => !row.hermes.length && !row.origin),
  );
  return [
    ...sources.filter((file) => !places.some((place) => covers(place, file))).map((file) => `${file} has no row.`),
    ...places
      .filter((place) => !sources.some((file) => covers(place, file)))
      .map((place) => `${place} does not exist.`),
    ...unmatched.map(({ topic }) => `The row "${topic}" names neither a counterpart nor an origin.`),
  ];
}
