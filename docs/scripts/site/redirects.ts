/** Keeps the old address of a page working after the page has moved. */
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { textFor } from "../text/languages.ts";
import { relativeLink } from "./routes.ts";

const MOVED: Record<string, string> = {
  "book/02-five-modules.html": "book/02.1-five-modules.html",
  "book/02-defences.html": "book/02.3-calling-the-model.html",
};

/** The new address is relative, so it is right whichever folder the site is served from. */
export function writeRedirects(folder: string): void {
  for (const [old, current] of Object.entries(MOVED)) {
    if (existsSync(join(folder, old))) continue;
    const address = relativeLink(old, current);
    const { moved } = textFor(`docs/${current}`);
    const page = [
      `<!doctype html><html lang="en"><meta charset="utf-8"><title>${moved}</title>`,
      `<link rel="canonical" href="${address}">`,
      // The script keeps the query and the anchor. The meta tag is for a browser that runs no scripts.
      `<script>location.replace("${address}" + location.search + location.hash)</script>`,
      `<noscript><meta http-equiv="refresh" content="0; url=${address}"></noscript>`,
      `<a href="${address}">${moved}</a></html>\n`,
    ];
    writeFileSync(join(folder, old), page.join("\n"));
  }
}
