/** The work of `ls` and `find`: listing files and folders by name. */
import { basename, isAbsolute, join, sep } from "node:path";
import { createPage, MAX_SECONDS, startDeadline, withinTimeLimit } from "./limits.ts";
import { foldLookAlikes, resolveExactPath } from "./look-alikes.ts";
import { displayPath, type FileOptions, quoteIfNeeded } from "./paths.ts";
import { type Entry, listFolder, walk } from "./walk.ts";

const BATCH = 500;
const TOO_SLOW = "The pattern takes too long to match. Use one with fewer wildcards.";

/** Unlike a search, this also shows what `.gitignore` lists. */
export async function listFiles(folder: string, options: FileOptions): Promise<string> {
  options.signal.throwIfAborted();
  const entries = listFolder(resolveExactPath(folder, options)).filter(
    ({ path }) => options.visible?.(path, "name") !== false,
  );
  const page = createPage();
  const allFit = entries.every(({ name, isDirectory }) => page.add(quoteIfNeeded(name) + (isDirectory ? "/" : "")));
  if (allFit) return page.lines.join("\n") || "[The folder is empty.]";
  const note = `[${entries.length - page.lines.length} more entries. Use find with a pattern to see them.]`;
  return [...page.lines, note].join("\n");
}

export async function findFiles(pattern: string, folder: string, options: FileOptions): Promise<string> {
  const page = createPage();
  const isLate = startDeadline();
  const stop = (reason: string): string => [...page.lines, `[${reason} Narrow the pattern or the path.]`].join("\n");

  for await (const found of walkMatching(resolveExactPath(folder, options), pattern, options)) {
    const names = found.map(({ path, isDirectory }) => displayPath(options.cwd, path) + (isDirectory ? "/" : ""));
    if (!names.every(page.add)) return stop("More files match.");
    if (isLate()) return stop(`Stopped after ${MAX_SECONDS} s.`);
  }
  return page.lines.join("\n") || "No files match.";
}

/** Yields the entries under `dir` that match a glob, in batches. A batch may be empty. */
export async function* walkMatching(dir: string, glob: string | undefined, options: FileOptions) {
  const isMatch = glob === undefined ? undefined : await compileGlob(glob, dir);
  const batch: Entry[] = [];
  const takeMatches = (): Entry[] => {
    const entries = batch.splice(0);
    const found = isMatch ? withinTimeLimit(() => entries.filter(isMatch)) : entries;
    if (!found) throw new Error(TOO_SLOW);
    return found;
  };
  for await (const entry of walk(dir, { visible: options.visible, signal: options.signal })) {
    if (batch.push(entry) === BATCH) yield takeMatches();
  }
  yield takeMatches();
}

/** As in a `.gitignore` file, a pattern without a slash matches a name at any depth, and "!" reverses a pattern. */
async function compileGlob(pattern: string, dir: string): Promise<(entry: Entry) => boolean> {
  if (!pattern || pattern.length > 1000) throw new Error("The pattern must have 1 to 1,000 characters. Try *.ts.");
  const prefix = join(dir, sep);
  // Guards have only judged `path`, so the pattern may not lead anywhere else.
  if (/^(\.\.|~)\//.test(pattern) || (isAbsolute(pattern) && !pattern.startsWith(prefix))) {
    throw new Error(`The pattern points outside ${dir}. Put the folder in path, and only the rest in pattern.`);
  }
  const isNegated = /^![^(]/.test(pattern);
  const relative = isAbsolute(pattern) ? `./${pattern.slice(prefix.length)}` : pattern.slice(isNegated ? 1 : 0);
  const glob = relative.replace(/\/$/, "");

  const { default: picomatch } = await import("picomatch");
  const matches = withinTimeLimit(() => picomatch(readingsOf(glob), { dot: true }));
  if (!matches) throw new Error(TOO_SLOW);
  return ({ path, isDirectory }) => {
    if (pattern.endsWith("/") && !isDirectory) return isNegated;
    const name = glob.includes("/") ? path.slice(prefix.length) : basename(path);
    const folded = foldLookAlikes(name);
    return isNegated !== (matches(name) || (folded !== name && matches(folded)));
  };
}

/**
 * Real folders have names such as `(shop)` and `[...slug]`, which are also glob syntax. So we accept each reading:
 * as a glob, with literal brackets in the folders only, and with literal brackets everywhere.
 */
function readingsOf(glob: string): string[] {
  const literal = (text: string): string => text.replace(/(?<!\\)[()[\]{}|!+@]/g, "\\$&");
  // "(a)" is only syntax in "(a|b)" and after an operator, as in "+(a)".
  const asGlob = glob.replace(/(?<![\\?*+@!])\(([^()|]*)\)/g, "\\($1\\)");
  const nameStart = asGlob.lastIndexOf("/") + 1;
  const readings = [asGlob, literal(asGlob.slice(0, nameStart)) + asGlob.slice(nameStart), literal(glob)];
  return [...new Set([...readings, ...readings.map(foldLookAlikes)])].filter(Boolean);
}
