/** Checks the pages, then writes all that the site needs and git does not hold. `--lenient` only warns of the checks. */
import { PICTURES } from "./blocks/blocks.ts";
import { runAllDemos } from "./demos.ts";
import { fetchWheelOrWarn } from "./hermes/wheel.ts";
import { finish, staleOutput } from "./problems.ts";
import { filesIn, publishedPackages, writtenPages } from "./repository.ts";
import { deadLinks } from "./site/crawl.ts";
import { writeSourcePages } from "./site/source-pages.ts";
import { allTranslations, drift } from "./translations.ts";

await finish(async () => {
  const pages = writtenPages();
  // The API pages may link to any line of source, and the sidebar lists every package.
  const packages = publishedPackages().flatMap(({ folder }) => [`${folder}/README.md`, ...filesIn(`${folder}/src`)]);
  // The language switch leads from each task of `pnpm learn` to its twin.
  const tasks = filesIn("learn/stages");
  const reached = new Set([...pages, ...packages, ...tasks]);

  const lenient = process.argv.includes("--lenient");
  const problems = deadLinks(pages, reached);
  if (problems.length && !lenient) return problems;
  fetchWheelOrWarn();
  console.log("Running the demos…");
  await runAllDemos();
  problems.push(...(await staleOutput([...pages, ...PICTURES])), ...drift(allTranslations()));
  if (problems.length && !lenient) return problems;
  for (const problem of problems) console.warn(problem);

  // VitePress and typedoc take seconds to load, so a failed check does not wait for them.
  const { writeRecordings } = await import("./site/recordings.ts");
  const { writeApiPages } = await import("./site/api-pages.ts");
  const { writeHermesLines } = await import("./site/hermes-lines.ts");
  await writeRecordings();
  await writeHermesLines();
  console.log("Writing the API reference…");
  await writeApiPages();
  writeSourcePages(reached);
  return [];
});
