/** Where a command's arguments point, as far as that can be told without running anything. */
import { homedir } from "node:os";
import { isAbsolute, join, parse } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import type { Word, WordPart } from "unbash";

/** Undefined stands for a value that only running the command would tell, such as `$DIR`. */
export type Known = string | undefined;

/** The real path of each target, from each folder that the shell may be in. */
export function placesOf(targets: Known[], folders: Known[]): Known[] {
  return targets.flatMap((target) => {
    if (target === undefined) return [undefined];
    if (isAbsolute(target)) return [follow(parse(target).root, target)];
    return folders.map((folder) => folder && follow(folder, target));
  });
}

/** One step at a time, as the system does: `link/..` is the parent of the link's target, and `link` is the link. */
function follow(folder: string, target: string): string {
  return target.split("/").reduce((place, step) => join(realPath(place), step), folder);
}

export function wordValue({ text, value, parts = [] }: Word): Known {
  if (/^~[^/]/.test(text)) return undefined;
  if (text.startsWith("~")) return parts.every(isPlain) ? homedir() + value.slice(1) : undefined;
  return parts.every(isPlain) ? value : undefined;
}

function isPlain(part: WordPart): boolean {
  if (part.type === "DoubleQuoted") return part.parts.every(isPlain);
  // `{dist,build}` stays in its folder; `{dist,../x}` and `{dist,/}` do not.
  if (part.type === "BraceExpansion") return !/[./~$`]/.test(part.text.replace(/\w[./]\w/g, ""));
  return ["Literal", "SingleQuoted", "AnsiCQuoted", "Glob"].includes(part.type);
}
