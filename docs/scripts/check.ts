/** Finds dead links, missing regions and stale output, without building the site. */
import { chosenPages, finish, staleOutput } from "./problems.ts";
import { deadLinks } from "./site/crawl.ts";

await finish(async () => {
  const pages = chosenPages();
  const written = pages.filter((page) => page.endsWith(".md"));
  // Named pages are checked alone. A check of everything also follows the links into the READMEs.
  const reached = process.argv.length > 2 ? undefined : new Set(written);
  return [...deadLinks(written, reached), ...(await staleOutput(pages))];
});
