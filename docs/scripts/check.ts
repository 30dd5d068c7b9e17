/** Finds dead links, missing regions, stale output and stale translations, without building the site. */
import { chosenPages, finish, staleOutput } from "./problems.ts";
import { deadLinks } from "./site/crawl.ts";
import { allTranslations, drift } from "./translations.ts";

await finish(async () => {
  const pages = chosenPages();
  const written = pages.filter((page) => page.endsWith(".md"));
  // Named pages are checked alone. A check of everything also follows the links into the READMEs.
  const areNamed = process.argv.length > 2;
  const reached = areNamed ? undefined : new Set(written);
  return [
    ...deadLinks(written, reached),
    ...(await staleOutput(pages)),
    ...drift(areNamed ? pages : allTranslations()),
  ];
});
