/** Sizes are counted from the source. A line is a line, whether it holds code, a comment or nothing. */
import { excerpt } from "../regions.ts";
import { filesIn, linesOf, read } from "../repository.ts";

export const number = (value: number): string => value.toLocaleString("en-US");

/** Of a file, a folder or a `file#region`. */
export function countLines(place: string): number {
  const [path = "", region] = place.split("#");
  if (region) return excerpt(path, region).text.split("\n").length;
  return filesIn(path).reduce((sum, file) => sum + linesOf(file).length, 0);
}

export function packageSize(name: string): { lesson: number; files: number; whole: number } {
  const whole = countLines(`packages/${name}/src`);
  const files = lessonFiles(`packages/${name}`);
  return { lesson: files.reduce((sum, file) => sum + countLines(file), 0), files: files.length, whole };
}

/** The first numbered list or table of source files in the README. Each item's first link counts. */
function lessonFiles(folder: string): string[] {
  const item = /^(?:\d+\.|\|) +\[[^\]]+\]\((src\/[^)#]+)/gm;
  for (const paragraph of read(`${folder}/README.md`).split("\n\n")) {
    const files = [...paragraph.matchAll(item)].map((match) => `${folder}/${match[1]}`);
    if (files.length) return files;
  }
  throw new Error(`${folder}/README.md lists no lesson files. Add a numbered list of links into src/.`);
}
