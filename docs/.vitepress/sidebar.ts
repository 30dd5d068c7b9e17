/** The order of the pages. Their titles come from the pages themselves. */
import { posix } from "node:path";
import type { DefaultTheme } from "vitepress";
import { readMap } from "../scripts/hermes/map.ts";
import { exists, publishedPackages, read, writtenPages } from "../scripts/repository.ts";
import { apiRoute, inLanguageOf, routeOf } from "../scripts/site/routes.ts";
import type { Text } from "./theme/text/en.ts";

/** The numbered chapters sort by their names. These follow them. */
const LATER_CHAPTERS = [
  "writing-a-layer",
  "testing",
  "prompt-injection",
  "context-engineering",
  "coding-tools",
  "delegation",
  "mcp",
  "cli",
  "waiting",
  "serving",
  "learning",
  "origins",
];
const REFERENCE = ["cli", "settings", "providers", "sessions", "tracing", "formats", "limits", "guards", "api"];

/** The pages of a folder: those that `order` names, then any other. */
function pagesIn(folder: string, order: string[]): string[] {
  const named = order.map((name) => `docs/${folder}/${name}.md`).filter(exists);
  return [...new Set([...named, ...writtenPages().filter((page) => posix.dirname(page) === `docs/${folder}`)])];
}

function item(page: string, text = /^# (.*)/m.exec(read(page))?.[1]?.replaceAll("`", "")): DefaultTheme.SidebarItem {
  return { text, link: `/${routeOf(page).replace(/(index)?\.md$/, "")}` };
}

const items = (pages: string[]): DefaultTheme.SidebarItem[] => pages.filter(exists).map((page) => item(page));
const book = pagesIn("book", LATER_CHAPTERS);
const isStep = (page: string): boolean => /\/\d/.test(page);

const order = Object.values(readMap().chapters).map((chapter) => `packages/${chapter.package}`);
const packages = publishedPackages().sort((a, b) => order.indexOf(a.folder) - order.indexOf(b.folder));

/** `home` is the home page of the sidebar's language. A page with no translation is listed in English. */
export function sidebar(text: Text["sidebar"], home: string): DefaultTheme.SidebarItem[] {
  const translated = (pages: string[]) => items(pages.map((page) => inLanguageOf(home, page)));
  const glossary = items([posix.join(posix.dirname(home), "glossary.md")]);
  return [
    { text: text.path, items: translated(["docs/start.md", ...book.filter(isStep)]) },
    { text: text.hermes, items: translated(["docs/hermes-loop.md", "docs/hermes-map.md"]) },
    { text: text.beyond, items: [...translated(book.filter((page) => !isStep(page))), ...glossary] },
    { text: text.try, items: translated(pagesIn("try", ["stepper", "agent-ignore", "memory"])) },
    { text: text.reference, collapsed: false, items: items([...pagesIn("reference", REFERENCE), "docs/writing.md"]) },
    {
      text: text.packages,
      collapsed: true,
      items: packages.map(({ folder }) => item(`${folder}/README.md`, posix.basename(folder))),
    },
    {
      text: text.api,
      collapsed: true,
      items: packages.flatMap(({ entryPoints }) =>
        entryPoints.map(({ name }) => ({ text: name.replace(/^@.*?\//, ""), link: `/${apiRoute(name)}` })),
      ),
    },
  ];
}
