/** Makes Markdown that was written for a repository browser work on the site. */
import Slugger from "github-slugger";
import type MarkdownIt from "markdown-it";
import type Token from "markdown-it/lib/token.mjs";
import { wordsOf } from "../blocks/code.ts";
import { escapeHtml } from "../blocks/picture.ts";
import { shortRouteMark } from "../blocks/short-route.ts";
import { isFolder, publishedPackages } from "../repository.ts";
import { languageOfPage } from "../text/languages.ts";
import { cloneCommand } from "./clone.ts";
import { linkedLines } from "./crawl.ts";
import { expand, type Meta } from "./includes.ts";
import { uncompiled } from "./listing.ts";
import { apiRoute, isExternal, isProse, relativeLink, routeOf, type Target, targetOf } from "./routes.ts";
import { SITE_BLOCKS } from "./site-blocks.ts";
import { prepareTable } from "./tables.ts";
import { transcriptHtml } from "./transcript-html.ts";

export const THEMES = { light: "github-light-high-contrast", dark: "github-dark-default" } as const;

/** A page is compiled by Vue, so any other tag, such as `<path>` in a usage line, is shown as text. */
const HARMLESS =
  /^\s*(<!--[\s\S]*?-->\s*|<\/?(br|kbd|sub|sup|details|summary|code|b|em)\s*\/?>[^<]*|<a id="[\w-]+">|<\/a>)+$/;

/** The pages whose tables define names that people search for. */
const DEFINES_NAMES = /(^|\/)(reference\/[^/]+|hermes-map|source\/examples\/index)\.md$/;

export function repositoryMarkdown(md: MarkdownIt): void {
  function replaceBlock(order: string, file: string): string | undefined {
    const [kind = "", ...args] = wordsOf(order);
    return SITE_BLOCKS[kind]?.(args, file, md);
  }

  md.core.ruler.after("block", "includes", (state) => {
    const file = state.env.frontmatter?.origin ?? `docs/${state.env.relativePath}`;
    if (state.inlineMode) return;
    markShortRoute(state.tokens, file, state.env);
    state.tokens = expand({ md, env: state.env, replaceBlock }, state.tokens, file);
  });

  function markShortRoute(tokens: Token[], file: string, env: object): void {
    const mark = shortRouteMark(file);
    const section = mark && tokens.filter(({ type, tag }) => type === "heading_open" && tag === "h2")[mark.section];
    if (!section) return;
    const paragraph: Token[] = [];
    md.block.parse(mark.text, md, env, paragraph);
    paragraph[0]?.attrSet("class", "short-route");
    tokens.splice(tokens.indexOf(section), 0, ...paragraph);
  }

  md.core.ruler.after("inline", "links", ({ tokens, env, inlineMode }) => {
    if (inlineMode) return;
    const slugger = DEFINES_NAMES.test(env.relativePath) ? new Slugger() : undefined;
    for (const [at, token] of tokens.entries()) {
      const { file, trusted } = token.meta as Meta;
      if (token.type === "table_open") {
        const end = tokens.findIndex(({ type }, index) => index > at && type === "table_close");
        prepareTable(tokens.slice(at, end + 1), slugger);
      }
      for (const each of [token, ...(token.children ?? [])]) {
        if (each.type === "link_open") relink(each, file, `docs/${env.relativePath}`);
        if (each.type === "image") moveImage(each, file, `docs/${env.relativePath}`);
        if (each.type.startsWith("html_") && !trusted && !HARMLESS.test(each.content)) each.type = "text";
      }
    }
  });

  const { rules } = md.renderer;
  const { fence } = rules;
  rules.text = (tokens, at) => escapeHtml(tokens[at]?.content ?? "");
  rules.code_inline = (tokens, at) => `<code>${escapeHtml(tokens[at]?.content ?? "")}</code>`;
  rules.code_block = (tokens, at) => `<pre><code>${escapeHtml(tokens[at]?.content ?? "")}</code></pre>`;
  rules.table_open = (tokens, at) => `<table tabindex="0"${md.renderer.renderAttrs(tokens[at] as Token)}>`;
  rules.html_block = (tokens, at) => {
    const { content, meta } = tokens[at] as Token;
    return meta.trusted ? content : content.replace(/<summary>(.*?)<\/summary>/gs, (_, text) => summary(text));
  };
  rules.fence = (tokens, at, ...rest) => {
    const token = tokens[at] as Token;
    if (token.info === "transcript") return transcriptHtml(token.content);
    if (token.info === "sh clone") Object.assign(token, { info: "sh", content: cloneCommand() + token.content });
    const html = fence?.(tokens, at, ...rest) ?? "";
    return rest[1].frontmatter?.pageClass === "source" ? sourceListing(html) : html;
  };
}

/** Gives each line an anchor. Vue gets the listing as one string, since compiling every token would take minutes. */
function sourceListing(html: string): string {
  let line = 0;
  const numbered = html.replaceAll('<span class="line"', (tag) => `${tag} id="L${++line}"`);
  return uncompiled(numbered);
}

/** `file` is where the link was written, and `page` is where it is shown. They differ in an include. */
function relink(link: Token, file: string, page: string): void {
  const href = link.attrGet("href") ?? "";
  // typedoc's pages link to each other, and are not in the repository.
  if (isExternal(href) || (file.startsWith("docs/api/") && !href.startsWith("/packages/"))) return;
  const { path, anchor } = targetOf(href, file);

  if (link.attrGet("title") === "api") {
    const entryPoint = publishedPackages()
      .flatMap(({ entryPoints }) => entryPoints)
      .find((each) => each.file === path);
    link.attrs = [["href", `/${apiRoute(entryPoint?.name ?? path)}`]];
  } else {
    const isCode = !isFolder(path) && !isProse(path);
    link.attrSet("href", `/${routeOf(path)}${anchor && (isCode ? placeInSource({ path, anchor }) : `#${anchor}`)}`);
    if (!isProse(path)) return;
  }
  // The theme labels such a link as English. Source code needs no label.
  if (languageOfPage(page) === "zh" && languageOfPage(path) === "en") link.attrSet("hreflang", "en");
}

/** The anchor is the first line, which the router scrolls to. The theme reads the last line from the query. */
function placeInSource(target: Target): string {
  const { first, last } = linkedLines(target);
  return last > first ? `?to=${last}#L${first}` : `#L${first}`;
}

function moveImage(image: Token, file: string, page: string): void {
  image.attrSet("src", `./${relativeLink(page, targetOf(image.attrGet("src") ?? "", file).path)}`);
}

/** Markdown is not read inside an HTML tag, but a question often names some `code`. */
function summary(text: string): string {
  return `<summary v-pre>${text.replace(/`([^`]+)`/g, "<code>$1</code>")}</summary>`;
}
