/** Every folder here whose name starts with a number is an exercise. Its title opens its `solution.ts`. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const EXERCISES = fileURLToPath(new URL(".", import.meta.url));

export interface Exercise {
  /** What to type after `pnpm exercise`, such as `1a`. */
  id: string;
  folder: string;
  title: string;
}

export function allExercises(): Exercise[] {
  const folders = readdirSync(EXERCISES).filter((folder) => /^\d+[a-z]?-/.test(folder));
  return folders.sort().map((folder) => {
    const [number = "", ...words] = folder.split("-");
    const title = /^\/\*\* (.+?)\. /.exec(readFileSync(join(EXERCISES, folder, "solution.ts"), "utf8"))?.[1];
    return { id: number.replace(/^0+/, ""), folder, title: title ?? words.join(" ") };
  });
}

/** `2a`, `02a` and the folder's name or path each name one exercise. `2` names both of that step's. */
export function findExercises(typed: string): Exercise[] {
  const wanted = typed.toLowerCase().replace(/^.*exercises\/|\/.*$/g, "");
  const number = wanted.replace(/^0+/, "");
  return allExercises().filter(
    ({ id, folder }) => folder === wanted || id === number || id.replace(/[a-z]$/, "") === number,
  );
}
