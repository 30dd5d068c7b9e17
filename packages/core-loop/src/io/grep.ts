/** The work of `grep`. The result names what was not searched, so that the model does not conclude "it is not there". */
import { walkMatching } from "./find.ts";
import { compileRegex, excerpt, findLookAlikeLine, MAX_SLOW_FILES, type Match, searchBlocks } from "./grep-lines.ts";
import { createPage, MAX_SECONDS, startDeadline, yieldToEventLoop } from "./limits.ts";
import { BinaryFileError, type Block, linesOf, readBlocks } from "./lines.ts";
import { resolveExactPath } from "./look-alikes.ts";
import { displayPath, type FileOptions } from "./paths.ts";
import { isProtectedFile } from "./protected-files.ts";
import { isFolder } from "./walk.ts";

const BATCH_CHARACTERS = 1 << 18;
const MAX_CONTEXT = 100;

interface GrepRequest {
  pattern: string;
  path?: string;
  glob?: string;
  context?: number;
  ignore_case?: boolean;
  files_only?: boolean;
}

/** What a search did not look at. */
interface Skipped {
  hidden: number;
  unreadable: number;
  ranOutOfTime: boolean;
  slowFiles: Set<string>;
}

export async function searchFiles(request: GrepRequest, options: FileOptions): Promise<string> {
  const { pattern, context, files_only: firstOnly } = request;
  const regex = compileRegex(pattern, request.ignore_case);
  const skipped: Skipped = { hidden: 0, unreadable: 0, ranOutOfTime: false, slowFiles: new Set() };
  const name = (path: string): string => displayPath(options.cwd, path);

  const page = createPage();
  const matches: Match[] = [];
  let lookAlike: Match | undefined;
  let allFit = true;
  for await (const batch of readBatches(request, options, skipped)) {
    for (const match of searchBlocks(batch, { regex, firstOnly, slowFiles: skipped.slowFiles })) {
      if (firstOnly && match.path === matches.at(-1)?.path) continue;
      allFit = page.add(firstOnly ? name(match.path) : `${name(match.path)}:${match.line}:${match.text}`);
      if (!allFit) break;
      matches.push(match);
    }
    if (!allFit || skipped.slowFiles.size >= MAX_SLOW_FILES) break;
    if (!matches.length && !skipped.slowFiles.size) lookAlike ??= findLookAlikeLine(batch, regex);
  }
  if (!matches.length && skipped.slowFiles.size) throw new Error(describeSkipped(skipped, name)[0]);

  const shown = context && !firstOnly ? await withContextLines(matches, context, options) : { ...page, allFit };
  const notes = describeSkipped(skipped, name);
  if (!allFit || !shown.allFit) notes.unshift("More lines match. Narrow the pattern or the path.");
  if (!matches.length && lookAlike) {
    notes.push(`${name(lookAlike.path)}:${lookAlike.line} differs only in look-alike characters: ${lookAlike.text}`);
  }
  // In the grep command, \| means "or".
  if (!matches.length && pattern.includes("\\|")) notes.push("Here \\| matches a | itself. For a or b, write a|b.");
  return [shown.lines.join("\n") || "No matches.", ...notes.map((note) => `[${note}]`)].join("\n");
}

/** Yields the text of one file, or of the files under a folder, in batches. It counts in `skipped` what it leaves out. */
async function* readBatches(request: GrepRequest, options: FileOptions, skipped: Skipped): AsyncIterable<Block[]> {
  const target = resolveExactPath(request.path || ".", options);
  const isOneFile = !isFolder(target);
  const oneFile = [[{ path: target, isDirectory: false }]];
  const isLate = startDeadline();
  const batch: Block[] = [];
  let size = 0;

  for await (const entries of isOneFile ? oneFile : walkMatching(target, request.glob || undefined, options)) {
    for (const { path, isDirectory } of entries) {
      if (isDirectory || isLate()) continue;
      if (options.visible?.(path, "content") === false) {
        skipped.hidden++;
        continue;
      }
      try {
        for (const block of readBlocks(path, options)) {
          batch.push(block);
          size += block.text.length;
          if (size > BATCH_CHARACTERS) {
            yield batch.splice(0);
            size = 0;
          }
          await yieldToEventLoop(options.signal);
          if (isLate()) break;
        }
      } catch (error) {
        if (isOneFile || options.signal.aborted) throw error;
        if (!(error instanceof BinaryFileError || isProtectedFile(path))) skipped.unreadable++;
      }
    }
    skipped.ranOutOfTime = isLate();
    if (skipped.ranOutOfTime) break;
  }
  yield batch;
}

/** Formats matches as the grep command does: `file:2:match`, `file-3-context`, and `--` between groups. */
async function withContextLines(matches: Match[], context: number, options: FileOptions) {
  const { cwd, signal } = options;
  const around = Math.min(context, MAX_CONTEXT);
  const page = createPage();

  for (const path of new Set(matches.map((match) => match.path))) {
    const name = displayPath(cwd, path);
    const found = new Map(matches.filter((match) => match.path === path).map(({ line, text }) => [line, text]));
    // The matches whose context is not complete yet, in order.
    const pending = [...found.keys()];
    let lastShown = -1;

    for (const block of readBlocks(path, options)) {
      await yieldToEventLoop(signal);
      for (const each of linesOf(block)) {
        const { line } = each;
        while (pending[0] !== undefined && pending[0] + around < line) pending.shift();
        if (pending[0] === undefined || line < pending[0] - around || line === lastShown) continue;
        if (page.lines.length && line > lastShown + 1) page.add("--");
        const row = found.has(line) ? `:${line}:${found.get(line)}` : `-${line}-${excerpt(each)}`;
        if (!page.add(name + row)) return { lines: page.lines, allFit: false };
        lastShown = line;
      }
      if (!pending.length) break;
    }
  }
  return { lines: page.lines, allFit: true };
}

function describeSkipped(skipped: Skipped, name: (path: string) => string): string[] {
  const files = (count: number): string => (count === 1 ? "1 file" : `${count} files`);
  const notes: string[] = [];
  if (skipped.slowFiles.size) {
    const names = [...skipped.slowFiles].map(name).join(" and ");
    const outcome = skipped.slowFiles.size < MAX_SLOW_FILES ? "which was skipped" : "so the search stopped";
    notes.push(`The pattern took too long on ${names}, ${outcome}. Avoid a leading .* and nested repeats like (a+)+.`);
  }
  if (skipped.ranOutOfTime) notes.push(`Stopped after ${MAX_SECONDS} s. Narrow the path.`);
  if (skipped.hidden) notes.push(`${files(skipped.hidden)} left unread: reading is not allowed.`);
  if (skipped.unreadable) notes.push(`${files(skipped.unreadable)} could not be read.`);
  return notes;
}
