/** Sizes are counted from the source. A line is a line, whether it holds code, a comment or nothing. */
import { dirname } from "node:path";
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

/** The lesson is every file at the top of `src`, except the entry files that only list exports. */
function lessonFiles(folder: string): string[] {
  const isAtTop = (file: string): boolean => dirname(file) === `${folder}/src`;
  const hasCode = (file: string): boolean =>
    /^(export )?(async )?(function|class|const|interface|type \w)/m.test(read(file));
  return filesIn(`${folder}/src`).filter((file) => isAtTop(file) && hasCode(file));
}
