/** The Hermes map as Markdown. */
import { countLines, number, packageSize } from "../blocks/sizes.ts";
import { table } from "../blocks/table.ts";
import { DEMOS, runDemo } from "../demos.ts";
import { exists, isFolder } from "../repository.ts";
import { inLanguageOf, relativeLink } from "../site/routes.ts";
import { languageOfPage, textFor } from "../text/languages.ts";
import { hermesUrl, MAP_FILE, parseReference, type Row, readMap } from "./map.ts";
import { chaptersFor } from "./notes.ts";

const { release, chapters, files, unpackaged } = readMap();

export function wholeMap(page: string): string {
  const sections = Object.entries(chaptersFor(page)).map(([name, { title }]) => {
    const book = inLanguageOf(page, `docs/book/${name}.md`);
    const pointer = exists(book) ? [textFor(page).map.chapter(relativeLink(page, book))] : [];
    return [`## ${title}`, ...pointer, rowsTable(name, page)].join("\n\n");
  });
  return sections.join("\n\n");
}

export function rowsTable(name: string, page: string): string {
  const chapter = chaptersFor(page)[name];
  if (!chapter) throw new Error(`${MAP_FILE} has no chapter "${name}". It has: ${Object.keys(chapters).join(", ")}.`);

  const text = textFor(page).map;
  const rows = chapter.rows.map(({ topic, ours, hermes, note, origin }) => {
    const paths = ours.map((each) => `packages/${chapter.package}/src${each === "." ? "" : `/${each}`}`);
    const links = paths.map((path, index) => {
      const label = ours[index] === "." ? "src" : ours[index];
      return `[\`${label}${isFolder(path) ? "/" : ""}\`](${relativeLink(page, path)})`;
    });
    const size = paths.reduce((sum, path) => sum + countLines(path), 0);
    const lead = origin ? [text.noCounterpart(origin, hermes.length > 0)] : [];
    return [
      `**${topic}**<br>${text.sized(links.join(", "), number(size))}`,
      [...lead, ...hermes.map((each) => describe(each, page)), note].join("<br>"),
    ];
  });
  return table(["mini-hermes", "Hermes"], rows);
}

/** The seven steps. Each one's question is its demo's, and its counterpart is its chapter's first row. */
export async function pathTable(page: string): Promise<string> {
  const text = textFor(page).map;
  const rows: string[][] = [];
  for (const demo of DEMOS.filter((name) => /^\d/.test(name))) {
    const found = Object.entries(chapters).find(([name]) => Number.parseInt(name, 10) === Number.parseInt(demo, 10));
    if (!found) throw new Error(`${MAP_FILE} has no chapter for examples/${demo}.`);
    const [name, chapter] = found;
    const { lesson, whole } = packageSize(chapter.package);
    rows.push([
      `[${Number.parseInt(demo, 10)}. ${chapter.package}](${relativeLink(page, inLanguageOf(page, `docs/book/${name}.md`))})`,
      (await runDemo(demo, languageOfPage(page))).question,
      `${number(lesson)} / ${number(whole)}`,
      counterpart(chapter.rows[0] as Row, page),
    ]);
  }
  return table(text.pathColumns, rows);
}

export function releaseLink(): string {
  return `[Hermes Agent ${release.version}](${release.repository}/tree/${release.commit})`;
}

/** With no symbol, a link to the file. */
export function symbolLink(path: string, symbol?: string): string {
  const url = `${release.repository}/blob/${release.commit}/${path}`;
  if (!symbol && (files[path] || unpackaged.includes(path))) return `[\`${path}\`](${url})`;
  const lines = files[path]?.symbols[symbol ?? ""];
  if (!lines) throw new Error(`${MAP_FILE} has no lines for ${path} ${symbol ?? ""}. See docs/writing.md to add them.`);
  return `[\`${symbol}\`](${url}#L${lines.replace("-", "-L")})`;
}

function counterpart({ hermes: [first = ""], origin }: Row, page: string): string {
  const { path } = parseReference(first);
  return origin ? textFor(page).map.onlyNearest(symbolLink(path)) : describe(path, page);
}

function describe(reference: string, page: string): string {
  const text = textFor(page).map;
  const { path, symbols } = parseReference(reference);
  const size = files[path]?.lines;
  const file = size ? text.sized(symbolLink(path), number(size)) : symbolLink(path);
  const links = symbols.map(({ name, lines }) =>
    lines ? `[\`${name}:${lines.from}-${lines.to}\`](${hermesUrl(path, lines)})` : symbolLink(path, name),
  );
  return links.length ? text.symbolsIn(links.join(", "), file) : file;
}
