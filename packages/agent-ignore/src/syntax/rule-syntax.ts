/**
 * The details of a rule's text: comments, quotes, braces, `~` and wildcards.
 * The documentation site runs this file in the browser, so it may import only `node:path`.
 */
import { posix } from "node:path";
import type { MistakeKind } from "./mistakes.ts";

const MAX_ALTERNATIVES = 100;
const WILDCARD = /[*?[]/;
const HOME_PREFIX = /^(~|\$HOME|\$\{HOME\})(?=\/|$)/;
const QUOTED = /^(["'`])(.*)\1$|^[“”„‘’«「](.*)[“”‘’»」]$/;

/** Each of these is an error, whatever is on the disk. */
const MISTAKES: [kind: MistakeKind, pattern: RegExp][] = [
  ["too-long", /^.{4097}/s],
  ["not-text", /[\p{Cc}\uFFFD](?<!\t)/u],
  ["no-path", /^(::|["'`“”‘’]{2})/],
  ["drive-letter", /^["']?[a-z]:[\\/]/i],
  ["open-quote", /^(["'])(?!.*\1\s*(::|$))/],
  ["negation", /^!/],
  ["variable", /^["']?(~[^/\\:"'\s]|\$(?!\{?HOME\b)|%\w+%)/],
  ["no-separator", /^(?!.*::).*[:：=\s][rwx-]{1,3}$/i],
  ["extra-colon", /^(?!.*::).*[:：]$|::.*:/],
];

/** Also removes invisible characters, such as the zero-width spaces that come with text pasted from a web page. */
export function withoutComment(line: string): string {
  const visible = line.replace(/\p{Cf}/gu, "");
  return visible.replace(/(^|\s)#.*/s, "").trim();
}

/** Splits `"my docs" :: r-x` into the path `my docs` and the letters `R-X`. Throws if the rule has a known mistake. */
export function splitPathAndRights(text: string): { path: string; letters: string; isQuoted: boolean } {
  // Chinese and Japanese keyboards type a full-width colon.
  const rule = text.replace(/[:：]{2}/g, "::");
  const mistake = MISTAKES.find(([, pattern]) => pattern.test(rule));
  if (mistake) refuse(mistake[0]);

  const [typedPath = "", letters = ""] = rule.split("::").map((part) => part.trim());
  if (/[^rwx,\s-]/i.test(letters)) refuse("bad-rights");

  const unquoted = typedPath.replace(QUOTED, "$2$3");
  // A backslash escapes a space or a "#". Anywhere else it separates folders, as on Windows.
  const path = unquoted.replace(/\\([ #])/g, "$1").replaceAll("\\", "/");
  return { path, letters: letters.toUpperCase(), isQuoted: unquoted !== typedPath };
}

/** Turns `*.{pem,key}` into `*.pem` and `*.key`. Braces with no comma inside are part of a name. */
export function expandBraces(path: string): string[] {
  const [braces, choices] = path.match(/\{([^{},]*,[^{}]*)\}/) ?? [];
  if (!braces || !choices) return [path];
  const paths: string[] = [];
  for (const choice of choices.split(",")) {
    paths.push(...expandBraces(path.replace(braces, () => choice.trim())));
    if (paths.length > MAX_ALTERNATIVES) refuse("too-many-braces");
  }
  return paths;
}

/** Makes a rule's path absolute, and splits it before the first segment that has a wildcard. */
export function resolvePattern(
  pattern: string,
  source: { file: string; homeDir: string; global?: boolean },
): { base: string; glob: string } {
  // As in .gitignore, "*.pem" matches at any depth, while "./*.pem" matches only beside the rule file.
  const isBareWildcard = /^[^/]*[*?][^/]*\/?$/.test(pattern);
  const path = isBareWildcard ? `**/${pattern}` : pattern;

  let start = posix.dirname(source.file);
  if (HOME_PREFIX.test(path)) start = source.homeDir;
  if (path.startsWith("/") || (source.global && path.startsWith("**/"))) start = "/";

  const segments = expandHome(path, ".").split("/");
  const firstWildcard = segments.findIndex((segment) => WILDCARD.test(segment));
  const literal = firstWildcard < 0 ? segments : segments.slice(0, firstWildcard);
  const glob = segments.slice(literal.length).filter((segment) => segment && segment !== ".");
  if (glob.includes("..")) refuse("dots-after-wildcard");
  // A rule already covers everything below its path, so a final "**" adds nothing.
  while (glob.at(-1) === "**") glob.pop();

  return { base: posix.resolve(start, literal.join("/")), glob: glob.join("/") };
}

/** Replaces `~`, `$HOME` or `${HOME}` at the start of a path. */
export function expandHome(path: string, homeDir: string): string {
  return path.replace(HOME_PREFIX, () => homeDir);
}

/** The parser knows the file and the line, and makes a `RuleError` from this. */
function refuse(kind: MistakeKind): never {
  throw new Error(kind);
}
