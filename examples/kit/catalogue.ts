/** Every folder here with a `demo.ts` is a demo. Those that start with a number are the steps of the tour. */
import { existsSync, readdirSync } from "node:fs";
import { readTranslations } from "./language.ts";
import type { Demo } from "./scripted.ts";

const EXAMPLES = new URL("../", import.meta.url);

export interface Entry {
  folder: string;
  step: number | undefined;
  /** What to type after `pnpm demo`. */
  name: string;
  load(): Promise<Demo>;
}

export function findDemos(): Entry[] {
  const source = (folder: string): URL => new URL(`${encodeURIComponent(folder)}/demo.ts`, EXAMPLES);
  const folders = readdirSync(EXAMPLES).filter((folder) => existsSync(source(folder)));
  return folders.sort().map((folder) => {
    const step = Number.parseInt(folder, 10) || undefined;
    return {
      folder,
      step,
      name: String(step ?? folder),
      load: () => loadDemo(source(folder)),
    };
  });
}

/** A demo that has no translations for the reader's language runs in English. */
async function loadDemo(source: URL): Promise<Demo> {
  const translations = readTranslations(source);
  if (!translations) return (await import(source.href)).default;
  // The TypeScript compiler is slow to load, and an English run does not need it.
  const { importTranslated } = await import("./translate-demo.ts");
  return importTranslated(source, translations);
}

/** `3`, `03`, `skills` and `03-skills/` all name the same demo. */
export function findDemo(typed: string): Entry | undefined {
  const wanted = typed.toLowerCase().replace(/^(\.\/)?examples\/|\/$/g, "");
  return findDemos().find(
    ({ folder, step }) => step === Number(wanted) || folder === wanted || folder.replace(/^\d+-/, "") === wanted,
  );
}
