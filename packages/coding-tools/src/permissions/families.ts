/**
 * How far "for this session" reaches. One exact command would have the user asked again about every test file,
 * and a first word would let anything ride along. So a few everyday commands are allowed with any plain arguments.
 */
import type { Redirection, SyntaxNode, Word, WordPart } from "unbash";
import { type Known, placesOf } from "./targets.ts";

/** Each matches the start of a command. They show things, record a commit, or run the project's own checks. */
const FAMILIES = [
  /^git (status|diff|log|show|blame|add|commit)(?= |$)/,
  /^(npm|pnpm|yarn|bun) (test|run \w[\w:.-]*)(?= |$)/,
  /^(npx |pnpm (exec )?)(vitest|jest|tsc|eslint)(?= |$)/,
  /^(pytest|python3? -m (pytest|unittest)|node --test|(deno|dotnet|mix) test)(?= |$)/,
  /^(cargo (test|build|check|clippy)|go (test|build|vet))(?= |$)/,
  /^(ls|pwd|echo|cat|head|tail|wc)(?= |$)/,
  // A recursive search would read sensitive files without naming them.
  /^grep(?= )(?!.*(-\w*[rRd]|--))/,
  /^cd(?= [\w./][^ ]*$)/,
];
const MAX_LENGTH = 4000;
const MAX_PARTS = 8;

/**
 * The family of each part, such as "npm test" and "tail" for `npm test -- a.js 2>&1 | tail -5`.
 * Undefined unless every part has one, and `isFree` holds for every path that an argument could name.
 */
export async function familiesOf(
  command: string,
  cwd: string,
  isFree: (path: string) => boolean,
): Promise<string[] | undefined> {
  if (command.length > MAX_LENGTH) return undefined;
  const { parse } = await import("unbash");
  const script = parse(command);
  const parts = script.commands.flatMap(partsOf);
  if (script.errors?.length || parts.length === 0 || parts.length > MAX_PARTS) return undefined;

  const families = new Set<string>();
  const folders: Known[] = [cwd];
  for (const words of parts) {
    // Quotes are gone from a value, and a space inside one must not pass for the end of a word.
    const text = words?.map(({ value }) => value.replace(/\s/g, "?")).join(" ");
    const family = FAMILIES.map((pattern) => text?.match(pattern)?.[0]).find(Boolean);
    if (!words || !family) return undefined;
    const places = placesOf(words.slice(1).flatMap(pathsIn), folders);
    if (!places.every((place) => place && isFree(place))) return undefined;
    // A `cd` can fail or be skipped, so the folders before it still count.
    if (family === "cd") folders.push(...placesOf([words[1]?.value], folders));
    families.add(family);
  }
  return [...families];
}

/** The words of each command in a list or a pipeline. Undefined stands for a part that is more than plain words. */
function partsOf(node: SyntaxNode): (Word[] | undefined)[] {
  if (node.type === "Statement" && !node.background) return partsOf(node.command);
  if (node.type === "AndOr" || node.type === "Pipeline") return node.commands.flatMap(partsOf);
  if (node.type !== "Command" || !node.name || node.prefix.length || !node.redirects.every(keepsNoFile)) {
    return [undefined];
  }
  const words = [node.name, ...node.args];
  const isPlain = words.every((word): word is Word => word.type === "Word" && (word.parts ?? []).every(isLiteral));
  return [isPlain ? words : undefined];
}

/** `2>&1` and `>/dev/null`. */
function keepsNoFile(redirect: Redirection): boolean {
  if (redirect.type !== "Redirect" || redirect.descriptor?.type === "FileDescriptorVariable") return false;
  return /^(>&[12]|&?>\/dev\/null)$/.test(`${redirect.operator}${redirect.target?.text}`);
}

/** Not even a glob, as `.e*` names `.env`. */
function isLiteral(part: WordPart): boolean {
  return part.type === "DoubleQuoted" ? part.parts.every(isLiteral) : ["Literal", "SingleQuoted"].includes(part.type);
}

/** A path may be a whole argument or the end of one: `--output=x`, `HEAD:x`. In `-ab/x` nobody knows where it starts. */
function pathsIn({ value }: Word): Known[] {
  if (/(^|[=:])~|^-\w[^=]*[./]/.test(value)) return [undefined];
  return [value, ...value.split(/[=:,]/)];
}
