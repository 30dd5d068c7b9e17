/**
 * The details of a rule's text: comments, quotes, braces, `~` and wildcards, and the mistakes that people make.
 * The documentation site runs this file in the browser, so it may import only `node:path`.
 */
import { posix } from "node:path";

const MAX_ALTERNATIVES = 100;
const WILDCARD = /[*?[]/;
const HOME_PREFIX = /^(~|\$HOME|\$\{HOME\})(?=\/|$)/;
const QUOTED = /^(["'`])(.*)\1$|^[“”„‘’«「](.*)[“”‘’»」]$/;

/** Each of these is an error, whatever is on the disk. */
const MISTAKES: [pattern: RegExp, advice: string][] = [
  [/^.{4097}/s, "A rule can be 4,096 characters long at most."],
  [/[\p{Cc}\uFFFD](?<!\t)/u, "It holds a character that is not text. Save the file as UTF-8."],
  [/^(::|["'`“”‘’]{2})/, "The path is missing. Write path::RWX, or . for this folder."],
  [/^["']?[a-z]:[\\/]/i, "A drive letter means nothing here. Use a path relative to this file, or one from / or ~."],
  [/^(["'])(?!.*\1\s*(::|$))/, "Put the closing quote at the end of the path."],
  [/^!/, 'A rule can only take rights away, so "!" makes no exception. Name what to protect instead.'],
  [/^["']?(~[^/\\:"'\s]|\$(?!\{?HOME\b)|%\w+%)/, "Only ~ and $HOME are expanded. Write the path in full, or after ./"],
  [
    /^(?!.*::).*[:：=\s][rwx-]{1,3}$/i,
    'Put "::" between the path and its rights. If it is all a path, end it with "::".',
  ],
  [/^(?!.*::).*[:：]$|::.*:/, 'Put exactly one "::" between the path and its rights.'],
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
  const mistake = MISTAKES.find(([pattern]) => pattern.test(rule));
  if (mistake) throw new Error(mistake[1]);

  const [typedPath = "", letters = ""] = rule.split("::").map((part) => part.trim());
  if (/[^rwx,\s-]/i.test(letters)) throw new Error("Rights are R, W and X: any of them, or none.");

  const unquoted = typedPath.replace(QUOTED, "$2$3");
  // A backslash escapes a space or a "#". Anywhere else it separates folders, as on Windows.
  const path = unquoted.replace(/\\([ #])/g, "$1").replaceAll("\\", "/");
  return { path, letters: letters.toUpperCase(), isQuoted: unquoted !== typedPath };
}

/** Turns `*.{pem,key}` into `*.pem` and `*.key`. Braces with no comma inside are part of a name. */
export function expandBraces(path: string): string[] {
  const paths = [path];
  for (let at = 0; at < paths.length; ) {
    const current = paths[at] as string;
    const braces = /\{([^{},]*,[^{}]*)\}/.exec(current);
    if (!braces) {
      at++;
      continue;
    }
    const choices = (braces[1] as string).split(",");
    paths.splice(at, 1, ...choices.map((choice) => current.replace(braces[0], () => choice.trim())));
    if (paths.length > MAX_ALTERNATIVES) throw new Error(`Braces can give ${MAX_ALTERNATIVES} paths at most.`);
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
  if (glob.includes("..")) throw new Error('".." cannot follow a wildcard.');
  // A rule already covers everything below its path, so a final "**" adds nothing.
  while (glob.at(-1) === "**") glob.pop();

  return { base: posix.resolve(start, literal.join("/")), glob: glob.join("/") };
}

/** Replaces `~`, `$HOME` or `${HOME}` at the start of a path. */
export function expandHome(path: string, homeDir: string): string {
  return path.replace(HOME_PREFIX, () => homeDir);
}

export function syntaxError(rule: { text: string; file: string; line: number }, advice: string): SyntaxError {
  // The text may be very long, or contain characters that would control the terminal.
  const shown = rule.text.slice(0, 80).replace(/\p{Cc}/gu, "?");
  return new SyntaxError(`${rule.file}:${rule.line}: cannot understand "${shown}". ${advice}`);
}
