/**
 * Generated text stands in the page itself, between two comments, so that a repository browser shows it too.
 * `update` writes it, and the build fails if writing it again would change it.
 */
import { runDemo } from "../demos.ts";
import { pathTable, releaseLink, rowsTable, symbolLink, wholeMap } from "../hermes/tables.ts";
import { publishedPackages, read } from "../repository.ts";
import { relativeLink } from "../site/routes.ts";
import { languageOfPage, textFor } from "../text/languages.ts";
import { codeBlock, wordsOf } from "./code.ts";
import { compareBlock } from "./compare.ts";
import { demoOutput } from "./demo-output.ts";
import { solutionBlock, stagesBlock } from "./learn.ts";
import { loopBlock } from "./loop.ts";
import { blocksIn } from "./markers.ts";
import { picture } from "./picture.ts";
import { shortRouteBlock } from "./short-route.ts";
import { countLines, number, packageSize } from "./sizes.ts";

type Generator = (args: string[], page: string, old: string) => string | Promise<string>;

const PARAGRAPHS: Record<string, Generator> = {
  demo: ([name = "", scenes], page, old) => demoOutput(name, scenes, page, old),
  hermes: ([chapter], page) => (chapter ? rowsTable(chapter, page) : wholeMap(page)),
  path: (_, page) => pathTable(page),
  code: ([place = ""], page) => codeBlock(place, page),
  compare: compareBlock,
  solution: ([place = "", stage], page) => solutionBlock(place, stage, page),
  stages: stagesBlock,
  loop: (_, page) => loopBlock(page),
  "short-route": (_, page) => shortRouteBlock(page),
  "entry-points"(_, page) {
    const entryPoints = publishedPackages().flatMap((each) => each.entryPoints);
    return entryPoints.map(({ name, file }) => `- [\`${name}\`](${relativeLink(page, file)} "api")`).join("\n");
  },
};

const PHRASES: Record<string, Generator> = {
  symbol: ([path = "", symbol]) => symbolLink(path, symbol),
  release: releaseLink,
  lines: ([place = ""]) => number(countLines(place)),
  size([name = ""], page) {
    const { lesson, files, whole } = packageSize(name);
    return textFor(page).size(number(lesson), files, number(whole));
  },
};

export interface Refreshed {
  text: string;
  /** Each starts with its place. */
  stale: string[];
  broken: string[];
}

export async function refresh(page: string): Promise<Refreshed> {
  const source = read(page);
  const result: Refreshed = { text: "", stale: [], broken: [] };
  let copied = 0;
  for (const { order, old, start, end } of blocksIn(source)) {
    const place = `${page}:${source.slice(0, start).split("\n").length}`;
    try {
      if (old === undefined) throw new Error('The block lacks its "<!-- /generated -->".');
      const fresh = await generate(order, page, old, source[start - 1] ?? "\n");
      if (fresh !== old) result.stale.push(`${place}: "${order}" is stale. Run: pnpm docs:update`);
      result.text += `${source.slice(copied, start)}<!-- generated: ${order} -->${fresh}<!-- /generated -->`;
      copied = end;
    } catch (error) {
      result.broken.push(`${place}: ${(error as Error).message}`);
    }
  }
  result.text += source.slice(copied);
  return result;
}

async function generate(order: string, page: string, old: string, before: string): Promise<string> {
  const [kind = "", ...args] = wordsOf(order);
  if (PARAGRAPHS[kind]) return `\n\n${await PARAGRAPHS[kind](args, page, old)}\n\n`;
  if (!PHRASES[kind]) {
    throw new Error(
      `"${kind}" is no kind of block. There are: ${Object.keys({ ...PARAGRAPHS, ...PHRASES }).join(", ")}.`,
    );
  }
  if (before === "\n") throw new Error("Markdown takes a line that starts with a comment for HTML. Put a word first.");
  return PHRASES[kind](args, page, old);
}

export const PICTURES = ["docs/run.svg", "docs/zh/run.svg"];

/** A README's picture: the scene of step 4 in which the guard holds. */
export async function freshPicture(path: string): Promise<string> {
  const english = await runDemo("04-plan-mode", "en");
  const { command, printed } = await runDemo("04-plan-mode", languageOfPage(path));
  const scene = printed[english.printed.findIndex((text) => /^ *denied │/m.test(text))];
  if (!scene) throw new Error(`"${command}" no longer shows a denial. Choose another scene for ${path}.`);
  return picture(command, scene, textFor(path).picture);
}
