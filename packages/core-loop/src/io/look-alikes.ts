/**
 * Explains a miss that comes from characters that look the same, such as ' and ’, or "é" as one code point and as two.
 *
 * We tell the model the real name, and do not open that file for it. Guards judged the path that the model gave,
 * so opening a different one would bypass them.
 */
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { orUndefined } from "./errors.ts";
import { displayPath, type FileOptions, resolvePath, type Visible } from "./paths.ts";

/** Like `resolvePath`, but throws if the path does not exist and one that looks the same does. */
export function resolveExactPath(
  path: string,
  { cwd, visible = () => true }: Pick<FileOptions, "cwd" | "visible">,
): string {
  const absolute = resolvePath(cwd, path);
  const similar = findLookAlike(absolute, visible);
  if (similar === absolute) return absolute;
  const real = displayPath(cwd, similar);
  throw new Error(
    `${path} does not exist as you typed it. On disk it is spelt ${real}, with look-alike Unicode characters. ` +
      `Call again with exactly this JSON string: ${escapedJson(real)}`,
  );
}

/** Replaces each character with the usual one that it looks like. */
export function foldLookAlikes(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[\u2018-\u201b\u02bc\u2032]/g, "'")
    .replace(/[\u201c-\u201f]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

/** A JSON string in which each character that has a look-alike is an escape, which a model can copy exactly. */
export function escapedJson(text: string): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/\P{ASCII}/gu, (character) =>
    /\p{Script=Han}/u.test(character) && foldLookAlikes(character) === character
      ? character
      : character.split("").map(escapeUnit).join(""),
  );
}

/** The path with each missing part replaced by a visible name that looks the same, where there is one. */
function findLookAlike(path: string, visible: Visible): string {
  if (existsSync(path) || dirname(path) === path || path.length > 4096) return path;
  const folder = findLookAlike(dirname(path), visible);
  const name = basename(path);
  const inFolder = orUndefined(() => readdirSync(folder)) ?? [];
  const names = inFolder.filter((other) => foldLookAlikes(other) === foldLookAlikes(name));
  const match = names.includes(name) ? name : names.find((other) => visible(join(folder, other), "name"));
  return join(folder, match ?? name);
}
