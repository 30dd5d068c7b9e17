/**
 * Finds rules that are valid, but probably do not protect what their author meant.
 *
 * Almost any text is a possible file name, so the parser cannot refuse `secrets/, .env`. Here we can look at the
 * disk. If such a rule matches nothing, it is refused when the mistake is clear, and gets a warning otherwise.
 */
import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { ConfigError, oneLine } from "@mini-hermes/five-module/layer";
import { listFolder } from "../matching/disk.ts";
import { foldName, indexRules, type RuleIndex } from "../matching/rule-index.ts";
import { RIGHTS, type Rule } from "../rules.ts";
import { expandBraces, expandHome, splitPathAndRights, syntaxError } from "../syntax/rule-syntax.ts";
import { verdict } from "../verdict.ts";

const RIGHT_WORD = "([rwx-]{1,3}|read|write|exec(ute)?|run|only|ro|none|deny)";

/** These are tested on a rule's path, after its braces are expanded. */
const CLEAR_MISTAKES: [pattern: RegExp, advice: string][] = [
  [/^([-*+•·–]|\d+[.)])\s/, "Remove the list marker before the path."],
  [/\s(\/\/|\/\*|--\s|<!--|;)/, 'Start a comment with "#".'],
  [
    new RegExp(`[:：=]\\s*${RIGHT_WORD}([\\s,/+|]+${RIGHT_WORD}|-?only)*$`, "i"),
    'Put "::" between the path and its rights, and use the letters R, W and X, as in docs::RW.',
  ],
  [/\{[^}]*$|^[^{]*\}/, "A brace is not closed. Write alternatives as in *.{pem,key}."],
  [/[,;](\s|$)|\/[,;]|[，；、]/, "Write one path on each line."],
];

/** Characters that are rare in file names, but common in lists, comments, settings and regular expressions. */
const UNUSUAL = /[\s,;:：=|^$#<>()"'`“”‘’]|[\uFF01-\uFF5E]|^\[.*\]$|\/\.[a-z]*\+/;

const SKIPPED_FOLDERS = new Set([".git", "node_modules", ".venv", "__pycache__"]);
/** The search runs when a session starts, so it gives up early in a very large project. */
const MAX_FOLDERS = 5_000;
const MAX_WARNINGS = 10;

/** Throws a ConfigError for a clear mistake. Returns warnings, each of which names a file and a line. */
export function checkAgainstDisk(rules: Rule[], root: string): string[] {
  for (const rule of rules) refuseGitignoreSlash(rule);

  const plainNames = rules.filter(isPlainName);
  const unusual = rules.filter((rule) => looksUnusual(rule) && (rule.glob || !existsSync(rule.base)));
  if (plainNames.length === 0 && unusual.length === 0) return [];

  const index = indexRules(rules);
  const paths = projectPaths(root);
  const matched = new Set(unusual.length > 0 ? paths.flatMap((path) => index.match(path)) : []);
  const linesThatMatch = new Set([...matched].map(location));
  const matchNothing = unusual.filter((rule) => !linesThatMatch.has(location(rule)));
  for (const rule of matchNothing) refuseClearMistake(rule);

  const warnings = [
    ...new Set([...matchNothing.map(unusualWarning), ...depthWarnings(plainNames, paths, index, root)]),
  ];
  if (warnings.length <= MAX_WARNINGS) return warnings;
  return [...warnings.slice(0, MAX_WARNINGS), `${warnings.length - MAX_WARNINGS} more rules have such warnings.`];
}

/** In .gitignore, "/secrets" is inside the project. In our rules it is an absolute path. */
function refuseGitignoreSlash({ text, base, file, line }: Rule): void {
  if (!text.startsWith("/") || existsSync(base)) return;
  const topFolder = `/${base.split("/")[1]}`;
  const inProject = join(dirname(file), existsSync(topFolder) ? base : topFolder);
  if (!existsSync(inProject)) return;
  throw new ConfigError(
    `${file}:${line}: "${text}" is an absolute path that does not exist. For the one here, write ".${text}".`,
  );
}

function refuseClearMistake(rule: Rule): void {
  // The author of `a:r::` knows the syntax, and means a name with a colon in it.
  if (/[^:]:[^:].*::/.test(rule.text)) return;
  const patterns = unquotedPatterns(rule);
  const mistake = CLEAR_MISTAKES.find(([pattern]) => patterns.some((each) => pattern.test(each)));
  if (!mistake) return;
  throw new ConfigError(syntaxError(rule, `${mistake[1]} If it really is one path, put it in quotes.`).message);
}

function unusualWarning(rule: Rule): string {
  return (
    `${location(rule)}: "${oneLine(rule.text, 80)}" is read as one path, and matches nothing. ` +
    'Write one path on each line, with "::" before its rights and "#" before a comment. ' +
    "If the rule is right, put its path in quotes."
  );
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

function looksUnusual(rule: Rule): boolean {
  return unquotedPatterns(rule).some(
    (each) => UNUSUAL.test(each) || CLEAR_MISTAKES.some(([pattern]) => pattern.test(each)),
  );
}

/** Quotes and escaped spaces show that the author meant an unusual name, so such a rule gives an empty list. */
function unquotedPatterns({ text }: Rule): string[] {
  const { path, isQuoted } = splitPathAndRights(text);
  if (isQuoted || /\\[ #]/.test(text)) return [];
  return expandBraces(expandHome(path, "~"));
}

/** Breadth first, without following links. Unlike a search by the model, it includes what .gitignore lists. */
function projectPaths(root: string): string[] {
  const paths: string[] = [];
  const folders = [root];
  for (const folder of folders) {
    for (const entry of listFolder(folder) ?? []) {
      const path = join(folder, entry.name);
      paths.push(path);
      if (entry.isDirectory() && !SKIPPED_FOLDERS.has(entry.name) && folders.length < MAX_FOLDERS) folders.push(path);
    }
  }
  return paths;
}

function location({ file, line }: Rule): string {
  return `${file}:${line}`;
}
