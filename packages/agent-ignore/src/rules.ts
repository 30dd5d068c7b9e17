/**
 * A rule is one line, `path::RWX`: the most that the agent may do at that path and below it.
 *
 * A rule that is misread protects nothing, and nobody finds out. So the parser takes what people
 * really type, and stops at anything that could mean two things.
 */
import { posix } from "node:path";
import { expandBraces } from "./glob.ts";

export type Right = "R" | "W" | "X";
export const RIGHTS: readonly Right[] = ["R", "W", "X"];

export interface Rule {
  /** Absolute, and never read as a glob: a project's own path may hold a `[`. */
  base: string;
  /** The rest of the path, from its first segment with a wildcard. Often empty. */
  glob: string;
  /** What it leaves: a subset of "RWX", in that order. */
  rights: string;
  /** The line as typed, and where. */
  text: string;
  file: string;
  line: number;
}

export interface RuleSource {
  /** The rule file's absolute path. Relative paths start from its folder. */
  file: string;
  /** What `~` stands for. */
  homeDir: string;
  /** For a file that belongs to no project: a pattern for any depth also holds outside the file's folder. */
  global?: boolean;
}

export function parseRules(text: string, source: RuleSource): Rule[] {
  return text.split(/\r\n|\r|\n/).flatMap((typed, index) => {
    const text = typed.replace(/(^|\s)#.*/s, "").trim();
    if (!text) return [];

    const origin = { text, file: source.file, line: index + 1 };
    try {
      const { path, rights } = splitRule(text);
      return expandBraces(path).map((each) => ({ ...locate(each, source), rights, ...origin }));
    } catch (error) {
      throw new SyntaxError(
        `${origin.file}:${origin.line}: cannot understand ${quote(text)}. ${(error as Error).message}`,
      );
    }
  });
}

const MISTAKES: [pattern: RegExp, advice: string][] = [
  [/^.{4097}/s, "A rule can be 4,096 characters long at most."],
  [/[\p{Cc}\uFFFD](?<!\t)/u, "It holds a character that is not text. Save the file as UTF-8."],
  [/^(::|["']{2})/, "The path is missing. Write path::RWX, or . for this folder."],
  [/^["']?[a-z]:[\\/]/i, "A drive letter means nothing here. Use a path relative to this file, or one from / or ~."],
  [/^(["'])(?!.*\1\s*(::|$))/, "Put the closing quote at the end of the path."],
  [/^!/, 'A rule can only take rights away, so "!" makes no exception. Name what to protect instead.'],
  [/^["']?(~[^/\\:"'\s]|\$(?!\{?HOME\b)|%\w+%)/, "Only ~ and $HOME are expanded. Write the path in full, or after ./"],
  [
    /^(?!.*::).*[:=\s][rwx-]{1,3}$/i,
    'Put "::" between the path and its rights. If it is all a path, end it with "::".',
  ],
  [/^(?!.*::).*:$|::.*:/, 'Put exactly one "::" between the path and its rights.'],
];

function splitRule(text: string): { path: string; rights: string } {
  const plain = text.replaceAll("：：", "::");
  const mistake = MISTAKES.find(([pattern]) => pattern.test(plain));
  if (mistake) throw new Error(mistake[1]);

  const [path = "", letters = ""] = plain.split("::");
  if (/[^rwx,\s-]/i.test(letters)) throw new Error("Rights are R, W and X: any of them, or none.");
  return {
    path: path
      .trim()
      .replace(/^(["'])(.*)\1$/, "$2")
      .replace(/\\([ #])/g, "$1")
      .replaceAll("\\", "/"),
    rights: RIGHTS.filter((right) => letters.toUpperCase().includes(right)).join(""),
  };
}

const WILDCARD = /[*?[]/;
const HOME = /^(~|\$HOME|\$\{HOME\})(\/|$)/;

function locate(path: string, { file, homeDir, global }: RuleSource): Pick<Rule, "base" | "glob"> {
  // As in .gitignore, "*.pem" means at any depth. "./*.pem" means here only.
  const full = /^[^/]*[*?][^/]*\/?$/.test(path) ? `**/${path}` : path;
  const everywhere = global && full.startsWith("**/");
  const start = HOME.test(full) ? homeDir : everywhere ? "/" : posix.dirname(file);

  const segments = full.replace(HOME, "./").split("/");
  const wild = segments.findIndex((segment) => WILDCARD.test(segment));
  const rest = wild < 0 ? [] : segments.splice(wild).filter((segment) => segment && segment !== ".");
  if (rest.includes("..")) throw new Error('".." cannot follow a wildcard.');
  // A rule already covers all that is below it.
  while (rest.at(-1) === "**") rest.pop();

  return { base: posix.resolve(full.startsWith("/") ? "/" : start, segments.join("/")), glob: rest.join("/") };
}

/** Short, and with nothing that a terminal would obey. */
function quote(text: string): string {
  return `"${text.slice(0, 80).replace(/\p{Cc}/gu, "?")}"`;
}
