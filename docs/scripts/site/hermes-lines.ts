/** Writes the highlighted source of the annotated loop. Without the wheel it writes nothing, and the page has links. */
import { rmSync } from "node:fs";
import { createMarkdownRenderer } from "vitepress";
import { stepOneIn } from "../blocks/loop.ts";
import { readLoop } from "../hermes/loop.ts";
import { hermesSource } from "../hermes/source.ts";
import { excerpt } from "../regions.ts";
import { absolute, linesOf, write } from "../repository.ts";
import { listing } from "./listing.ts";
import { THEMES } from "./markdown.ts";

const FOLDER = "docs/.vitepress/recordings/hermes";

/** One file for each stretch of the annotated loop. The page loads it when the reader opens that stretch. */
export async function writeHermesLines(): Promise<void> {
  rmSync(absolute(FOLDER), { recursive: true, force: true });
  const loop = readLoop();
  const lines = hermesSource()?.lines(loop.file, loop.stretches);
  if (!lines) return;

  const md = await createMarkdownRenderer(absolute("docs"), { theme: THEMES });
  for (const stretch of loop.stretches) {
    const hermes = listing(md, loop.file, lines, stretch, stepOneIn(stretch, loop));
    write(`${FOLDER}/${stretch.from}.json`, JSON.stringify({ hermes, ours: stretch.ours && ourListing(stretch.ours) }));
  }

  function ourListing(place: string): string {
    const [path = "", name] = place.split("#");
    const { first, last } = excerpt(path, name);
    return listing(md, path, linesOf(path), { from: first, to: last }, []);
  }
}
