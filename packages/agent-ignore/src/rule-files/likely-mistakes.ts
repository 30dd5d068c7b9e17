/**
 * Finds rules that are valid, but probably do not protect what their author meant.
 *
 * Almost any text is a possible file name, so the parser cannot refuse `secrets/, .env`. Here we can look at the
 * disk. If such a rule matches nothing, it is refused when the mistake is clear, and gets a warning otherwise.
 */
import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { oneLine } from "@mini-hermes/five-module/layer";
import { projectPaths } from "../matching/disk.ts";
import { foldName, indexRules, type RuleIndex } from "../matching/rule-index.ts";
import { RIGHTS, type Rule } from "../rules.ts";
import { RuleError } from "../syntax/mistakes.ts";
import { splitPathAndRights } from "../syntax/rule-syntax.ts";
import { verdict } from "../verdict.ts";
import { likelyMistake } from "./find-mistakes.ts";

const MAX_WARNINGS = 10;

/**
 * Throws for a clear mistake. Returns warnings, each of which names a file and a line.
 * `guessedFiles` are those whose encoding was guessed. A wrong guess turns `：：` into letters such as `£º£º`.
 */
export function checkAgainstDisk(rules: Rule[], root: string, guessedFiles: string[]): string[] {
  for (const rule of rules) refuseGitignoreSlash(rule);

  const plainNames = rules.filter(isPlainName);
  const suspects = rules.flatMap((rule) => {
    const mayBeMisread = guessedFiles.includes(rule.file) && /\P{ASCII}/u.test(rule.text);
    const kind = mayBeMisread ? "likely-symbol" : likelyMistake(rule);
    return kind && (rule.glob || !existsSync(rule.base)) ? { rule, kind } : [];
  });
  if (plainNames.length === 0 && suspects.length === 0) return [];

  const index = indexRules(rules);
  const paths = projectPaths(root);
  const linesThatMatch = new Set(suspects.length > 0 ? paths.flatMap((path) => index.match(path).map(location)) : []);
  const mistakes = suspects
    .filter(({ rule }) => !linesThatMatch.has(location(rule)))
    .map(({ rule, kind }) => new RuleError(kind, rule));
  const clear = mistakes.find(({ kind }) => kind !== "likely-unusual");
  if (clear) throw clear;

  const messages = new Set(mistakes.map(({ message }) => message));
  const warnings = [...messages, ...depthWarnings(plainNames, paths, index, root)];
  if (warnings.length <= MAX_WARNINGS) return warnings;
  return [...warnings.slice(0, MAX_WARNINGS), `${warnings.length - MAX_WARNINGS} more rules have such warnings.`];
}

/** In .gitignore, "/secrets" is inside the project. In our rules it is an absolute path. */
function refuseGitignoreSlash({ text, base, file, line }: Rule): void {
  if (!text.startsWith("/") || existsSync(base)) return;
  const topFolder = `/${base.split("/")[1]}`;
  const inProject = join(dirname(file), existsSync(topFolder) ? base : topFolder);
  if (!existsSync(inProject)) return;
  const advice = `For the one here, write ".${text}".`;
  throw new Error(`${file}:${line}: "${text}" is an absolute path that does not exist. ${advice}`);
}

/** In .gitignore, "credentials.json" matches in every folder. In our rules it matches only beside the rule file. */
function depthWarnings(rules: Rule[], paths: string[], index: RuleIndex, root: string): string[] {
  const pathsByName = new Map(rules.map((rule) => [foldName(basename(rule.base)), [] as string[]]));
  for (const path of paths) pathsByName.get(foldName(basename(path)))?.push(path);

  return rules.flatMap((rule) => {
    const removedRights = RIGHTS.filter((right) => !rule.rights.includes(right));
    const isUncovered = (path: string) => removedRights.some((right) => verdict(index, path).rights.includes(right));
    const missed = pathsByName.get(foldName(basename(rule.base)))?.find(isUncovered);
    if (!missed) return [];

    const { path } = splitPathAndRights(rule.text);
    const rights = rule.rights && `::${rule.rights}`;
    return oneLine(
      `${location(rule)}: "${rule.text}" does not cover ${relative(root, missed)}. ` +
        `Write **/${path}${rights} to match it in every folder, or ./${path}${rights} if you mean only this one.`,
    );
  });
}

function isPlainName({ text, glob }: Rule): boolean {
  return !glob && /^(?!(\.\.?|~|\$\{?HOME\}?)\/?$)[^/]+\/?$/.test(splitPathAndRights(text).path);
}

function location({ file, line }: Rule): string {
  return `${file}:${line}`;
}
