/** Pages link to real files. The site serves each of them itself: those outside `docs` under `/source`. */
import { posix } from "node:path";
import { exists, isFolder, read } from "../repository.ts";
import { languageOfPage, originalOf, translationOf } from "../text/languages.ts";

export interface Target {
  path: string;
  anchor: string;
}

export function relativeLink(page: string, path: string): string {
  return posix.relative(`/${posix.dirname(page)}`, `/${path}`);
}

/** The English file `path`, or its translation if `page` is in Chinese and there is one. */
export function inLanguageOf(page: string, path: string): string {
  const translation = languageOfPage(page) === "zh" ? translationOf(path) : undefined;
  return translation && exists(translation) ? translation : path;
}

export const isExternal = (href: string): boolean => /^([a-z][a-z+.-]*:|\/\/)/i.test(href);

/** As a repository browser reads it: a folder stands for its README. */
export function targetOf(href: string, page: string): Target {
  const [file = "", anchor = ""] = href.split("#").map(decodeURIComponent);
  const joined = file.startsWith("/") ? posix.join(".", file) : posix.join(posix.dirname(page), file);
  const path = file ? joined.replace(/\/$/, "") : page;
  const front = ["README.md", "index.md"].map((name) => posix.join(path, name)).find(exists);
  return { path: front ?? path, anchor };
}

/** A SKILL.md is an example of a format, so it is shown as source, frontmatter and all. */
export function isProse(path: string): boolean {
  return path.endsWith(".md") && (path.startsWith("docs/") || !exists(path) || !read(path).startsWith("---"));
}

export const isOnSite = (path: string): boolean => path.startsWith("docs/") && path.endsWith(".md");

/** The page's Markdown file, from `docs`. VitePress passes over names that start with a dot. */
export function routeOf(path: string): string {
  if (isOnSite(path)) return path.slice("docs/".length);
  const route = `${languageOfPage(path) === "zh" ? "zh/" : ""}source/${path}`.replaceAll("/.", "/_");
  if (isFolder(path)) return `${route}/index.md`;
  return isProse(path) ? route.replace(/README\.md$/, "index.md") : `${route.replace(/\.md$/, "-md")}.md`;
}

/** The address of the page's twin in the other language, if it has one. */
export function twinAddress(path: string): string | undefined {
  const twin = translationOf(path) ?? originalOf(path);
  if (!twin || !exists(twin) || !isProse(twin)) return undefined;
  return `/${routeOf(twin)
    .replace(/(^|\/)index\.md$/, "$1")
    .replace(/\.md$/, ".html")}`;
}

export const apiRoute = (entryPoint: string): string => `api/${entryPoint.split("/").slice(1).join(".")}.md`;
