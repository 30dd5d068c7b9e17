/** The paths that one word of a command could mean, as far as that can be told without running anything. */
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { realPath } from "@mini-hermes/five-module/layer";
import { indexRules } from "../rule-index.ts";

/** To the kernel, `link/..` is the parent of the link's target. To `cd` it is the link's own folder. */
export function spellings(word: string, cwd: string): string[] {
  if (!word || word.length > 4096 || /[\n\0]/.test(word)) return [];
  const text = word.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, homedir).replace(/^(\$PWD|\$\{PWD\})(?=\/|$)/, ".");
  const names = text.split("/");
  if (!names.includes("..")) return [resolve(cwd, text)];
  const physical = names.reduce(
    (path, name) => join(name === ".." ? realPath(path) : path, name),
    isAbsolute(text) ? "/" : cwd,
  );
  return [resolve(cwd, text), physical];
}

/** What the shell would put in place of a path with `*` or `?`. Nothing, for any other path. */
export function globMatches(path: string): string[] {
  if (!/[*?]/.test(path)) return [];
  const glob = basename(path);
  const pattern = indexRules([{ base: "/", glob, rights: "", text: glob, file: "", line: 0 }]);
  const fits = (name: string): boolean =>
    (glob.startsWith(".") || !name.startsWith(".")) && pattern.match(name).length > 0;

  return [dirname(path), ...globMatches(dirname(path))].flatMap((folder) => {
    try {
      return readdirSync(folder)
        .filter(fits)
        .map((name) => join(folder, name));
    } catch {
      return [];
    }
  });
}
