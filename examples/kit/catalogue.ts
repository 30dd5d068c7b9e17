/** Every folder here with a `demo.ts` is a demo. Those that start with a number are the steps of the tour. */
import { existsSync, readdirSync } from "node:fs";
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
      load: async () => (await import(source(folder).href)).default,
    };
  });
}

/** `3`, `03`, `skills` and `03-skills/` all name the same demo. */
export function findDemo(typed: string): Entry | undefined {
  const wanted = typed.toLowerCase().replace(/^(\.\/)?examples\/|\/$/g, "");
  return findDemos().find(
    ({ folder, step }) => step === Number(wanted) || folder === wanted || folder.replace(/^\d+-/, "") === wanted,
  );
}
