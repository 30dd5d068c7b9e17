/** Follows every link from the written pages, to find the dead ones and the files that the site must serve. */
import Slugger from "github-slugger";
import MarkdownIt from "markdown-it";
import { excerpt } from "../regions.ts";
import { children, exists, isFolder, linesOf, read } from "../repository.ts";
import { expand } from "./includes.ts";
import { isExternal, isProse, type Target, targetOf } from "./routes.ts";
import { textOf } from "./tables.ts";

const md = new MarkdownIt({ html: true });
md.core.ruler.after("block", "includes", (state) => {
  if (state.env.page) state.tokens = expand({ md, env: state.env }, state.tokens, state.env.page);
});

/** Checks `pages` alone. Given `reached`, it checks those instead, and follows their links, adding what it finds. */
export function deadLinks(pages: string[], reached?: Set<string>): string[] {
  const problems: string[] = [];
  for (const path of reached ?? pages) {
    if (isFolder(path)) for (const child of children(path)) reached?.add(targetOf(`/${child}`, path).path);
    if (!isProse(path)) continue;
    try {
      for (const { href, title, isImage, file, line } of linksIn(path)) {
        const target = targetOf(href, file);
        const fault = title === "include" ? "An include must stand alone in its paragraph." : faultOf(target);
        if (fault) problems.push(`${file}:${line}: dead link ${href}. ${fault}`);
        else if (!isImage) reached?.add(target.path);
      }
    } catch (error) {
      problems.push((error as Error).message);
    }
  }
  return problems;
}

function* linksIn(page: string) {
  let line = 1;
  for (const token of md.parse(read(page), { page })) {
    if (token.map) line = token.map[0] + 1;
    for (const child of token.children ?? []) {
      const href = child.attrGet("href") ?? child.attrGet("src");
      if (href === null || isExternal(href)) continue;
      yield { href, title: child.attrGet("title"), isImage: child.type === "image", file: token.meta.file, line };
    }
  }
}

function faultOf({ path, anchor }: Target): string | undefined {
  if (!exists(path)) return `There is no ${path}.`;
  if (!anchor) return undefined;
  try {
    if (!isProse(path)) return void linkedLines({ path, anchor });
    // Only a page's own headings count, since a repository browser shows no others.
    const slugger = new Slugger();
    const headings = md.parse(read(path), {}).filter((_, at, all) => all[at - 1]?.type === "heading_open");
    const anchors = headings.map((heading) => slugger.slug(textOf(heading)));
    return anchors.includes(anchor) ? undefined : `${path} has only: ${anchors.join(", ")}.`;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Where a link into source code lands. Its anchor is a region, `L12` or `L12-L20`. */
export function linkedLines({ path, anchor }: Target): { first: number; last: number } {
  const [, first, last = first] = /^L([1-9]\d*)(?:-L(\d+))?$/.exec(anchor) ?? [];
  if (!first) return excerpt(path, anchor);
  if (Number(last) > linesOf(path).length) throw new Error(`${path} has no line ${last}.`);
  return { first: Number(first), last: Number(last) };
}
