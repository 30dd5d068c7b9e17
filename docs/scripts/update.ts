/** Writes the generated blocks of the named pages again, or of all pages, and the READMEs' pictures. */
import { freshPicture, PICTURES, refresh } from "./blocks/blocks.ts";
import { chosenPages, finish } from "./problems.ts";
import { exists, read, write } from "./repository.ts";

await finish(async () => {
  const problems: string[] = [];
  for (const page of chosenPages()) {
    const isPicture = PICTURES.includes(page);
    // The first pass runs the demos. The second is instant, so an edit saved meanwhile is not written over.
    if (!isPicture) await refresh(page);
    const { text, broken } = isPicture ? { text: await freshPicture(page), broken: [] } : await refresh(page);
    problems.push(...broken);
    if (exists(page) && text === read(page)) continue;
    write(page, text);
    console.log(`Updated ${page}`);
  }
  return problems;
});
