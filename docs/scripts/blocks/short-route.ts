/** The short route through the book: the first part of most chapters. `start.md` lists it, and the site marks it. */
import { slug } from "github-slugger";
import { read, writtenPages } from "../repository.ts";
import { inLanguageOf, relativeLink } from "../site/routes.ts";
import { originalOf, textFor } from "../text/languages.ts";
import { table } from "./table.ts";

/** Each chapter of the route, in order, with the first section that the route skips. */
const STOPS: Record<string, string> = {
  "00-model-calls": "Beside Hermes",
  "01-core-loop": "Use it in your own agent",
  "02.1-five-modules": "The package",
  "02.2-stopping": "The package",
  "02.3-calling-the-model": "What the package adds",
  "02.4-running-tools": "What the package adds",
  "02.5-history": "Sessions in the package",
  "02.6-layers": "What the package adds",
  "03-skills": "The package",
  "04-plan-mode": "The package",
  "05-agent-ignore": "The package",
  "06-memory-rules": "What the package adds",
  "07-mem0-style-memory": "How search works",
  "prompt-injection": "What the guards do not stop",
  delegation: "The package",
  mcp: "The package",
  waiting: "How it works",
  serving: "Who the user is",
  learning: "A scheduled run",
};

/** A slow pace, since much of the text is code, and many people read English as a second language. */
const WORDS_PER_MINUTE = 100;

const ROUTE = Object.entries(STOPS).map(([name, stop]) => ({ chapter: `docs/book/${name}.md`, stop }));

export function shortRouteBlock(page: string): string {
  const text = textFor(page).route;
  const rows = ROUTE.map(({ chapter, stop }) => {
    const translated = inLanguageOf(page, chapter);
    const heading = sectionsOf(translated)[sectionNumber(chapter, stop)] ?? stop;
    const stopLink = `[${heading}](${relativeLink(page, translated)}#${slug(heading)})`;
    return [chapterLink(chapter, page), stopLink, String(minutesBefore(chapter, stop))];
  });
  const minutes = ROUTE.reduce((sum, { chapter, stop }) => sum + minutesBefore(chapter, stop), 0);
  const skipped = writtenPages().filter((each) => isChapter(each) && !ROUTE.some(({ chapter }) => chapter === each));
  const skippedLinks = skipped.map((chapter) => chapterLink(chapter, page));
  return `${table(text.columns, rows)}\n\n${text.total(minutes, WORDS_PER_MINUTE, skippedLinks)}`;
}

/** What the site says in a chapter, and before which of its sections. The first section is number 0. */
export function shortRouteMark(page: string): { section: number; text: string } | undefined {
  const english = originalOf(page) ?? page;
  if (!isChapter(english)) return undefined;
  const text = textFor(page).route;
  const route = `${relativeLink(page, inLanguageOf(page, "docs/start.md"))}#${slug(text.heading)}`;

  const at = ROUTE.findIndex(({ chapter }) => chapter === english);
  const [here, next] = [ROUTE[at], ROUTE[at + 1]];
  if (!here) return { section: 0, text: text.skipsChapter(route) };
  const section = sectionNumber(english, here.stop);
  return { section, text: next ? text.skipsRest(route, chapterLink(next.chapter, page)) : text.ends(route) };
}

const isChapter = (page: string): boolean => page.startsWith("docs/book/");

function chapterLink(chapter: string, page: string): string {
  const path = inLanguageOf(page, chapter);
  return `[${/^# (.*)/m.exec(read(path))?.[1]}](${relativeLink(page, path)})`;
}

function sectionsOf(page: string): string[] {
  const prose = read(page).replace(/^(`{3,})[\s\S]*?^\1$/gm, "");
  return [...prose.matchAll(/^## (.*)/gm)].map(([, heading = ""]) => heading);
}

function sectionNumber(chapter: string, heading: string): number {
  const at = sectionsOf(chapter).indexOf(heading);
  if (at < 0) throw new Error(`${chapter} has no section "${heading}". Change its stop in short-route.ts.`);
  return at;
}

function minutesBefore(chapter: string, heading: string): number {
  const [part = ""] = read(chapter).split(`\n## ${heading}\n`);
  const shown = part.replace(/<!--.*?-->|\]\(\S+\)/g, "");
  return Math.round((shown.match(/\S*\w\S*/g)?.length ?? 0) / WORDS_PER_MINUTE);
}
