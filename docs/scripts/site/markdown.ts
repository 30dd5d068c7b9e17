/** Makes Markdown that was written for a repository browser work on the site. */
import type MarkdownIt from "markdown-it";
import type Token from "markdown-it/lib/token.mjs";
import { escapeHtml } from "../blocks/picture.ts";
import { paint } from "../blocks/transcript.ts";
import { isFolder, publishedPackages } from "../repository.ts";
import { lineOf } from "./crawl.ts";
import { expand, type Meta } from "./includes.ts";
import { apiRoute, isExternal, isProse, relativeLink, routeOf, targetOf } from "./routes.ts";

export const THEMES = { light: "github-light-high-contrast", dark: "github-dark-default" } as const;

/** A page is compiled by Vue, so any other tag, such as `<path>` in a usage line, is shown as text. */
const HARMLESS = /^\s*(<!--[\s\S]*?-->\s*|<\/?(br|kbd|sub|sup|details|summary)\s*\/?>[^<]*|<a id="[\w-]+">|<\/a>)+$/;

export function repositoryMarkdown(md: MarkdownIt): void {
  md.core.ruler.after("block", "includes", (state) => {
    const file = state.env.frontmatter?.origin ?? `docs/${state.env.relativePath}`;
    if (!state.inlineMode) state.tokens = expand(md, state.tokens, file, state.env);
  });

  md.core.ruler.after("inline", "links", ({ tokens, env, inlineMode }) => {
    if (inlineMode) return;
    for (const [at, token] of tokens.entries()) {
      const { file, trusted } = token.meta as Meta;
      if (
        token.type === "table_open" &&
        tokens[at + 4]?.content === "mini-hermes" &&
        tokens[at + 7]?.content === "Hermes"
      ) {
        token.meta.isMap = true;
      }
      for (const each of [token, ...(token.children ?? [])]) {
        if (each.type === "link_open") relink(each, file);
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
  rules.table_open = (tokens, at) => `<table tabindex="0"${tokens[at]?.meta.isMap ? ' class="map"' : ""}>`;
  rules.fence = (tokens, at, ...rest) => {
    const { info, content } = tokens[at] as Token;
    if (info === "transcript") return transcript(content);
    const html = fence?.(tokens, at, ...rest) ?? "";
    return rest[1].frontmatter?.pageClass === "source" ? sourceListing(html) : html;
  };
}

/** Gives each line an anchor. Vue gets the listing as one string, since compiling every token would take minutes. */
function sourceListing(html: string): string {
  let line = 0;
  const numbered = html.replaceAll('<span class="line"', (tag) => `${tag} id="L${++line}"`);
  return `<div v-html='${JSON.stringify(numbered).replace(/['&]/g, (character) => `&#${character.charCodeAt(0)};`)}' />`;
}

function relink(link: Token, file: string): void {
  const href = link.attrGet("href") ?? "";
  // typedoc's pages link to each other, and are not in the repository.
  if (isExternal(href) || (file.startsWith("docs/api/") && !href.startsWith("/packages/"))) return;
  const { path, anchor } = targetOf(href, file);

  if (link.attrGet("title") === "api") {
    const entryPoint = publishedPackages()
      .flatMap(({ entryPoints }) => entryPoints)
      .find((each) => each.file === path);
    link.attrs = [["href", `/${apiRoute(entryPoint?.name ?? path)}`]];
    return;
  }
  const isCode = !isFolder(path) && !isProse(path);
  link.attrSet("href", `/${routeOf(path)}${anchor && `#${isCode ? `L${lineOf({ path, anchor })}` : anchor}`}`);
}

function moveImage(image: Token, file: string, page: string): void {
  image.attrSet("src", `./${relativeLink(page, targetOf(image.attrGet("src") ?? "", file).path)}`);
}

/** Each row is a label beside its text, so that on a phone the text wraps and the label stays. */
function transcript(output: string): string {
  const lines = paint(output.trimEnd().split("\n")).map((pieces) => {
    const isHeading = pieces[0]?.text.startsWith("── ");
    const spans = pieces.map(({ text, colour }) => {
      return `<span class="${colour}">${escapeHtml(isHeading ? text.replace(/^─+ | ─*$/g, "") : text)}</span>`;
    });
    return `<span class="${isHeading ? "scene" : "row"}">${spans.join("")}</span>`;
  });
  return `<pre class="transcript">${lines.join("")}</pre>`;
}
