/** Finds dead links, missing regions and stale output, without building the site. */
import { chosenPages, finish, staleOutput } from "./problems.ts";
import { deadLinks } from "./site/crawl.ts";

await finish(async () => {
  const pages = chosenPages();
  return [...deadLinks(pages.filter((page) => page.endsWith(".md"))), ...(await staleOutput(pages))];
});
