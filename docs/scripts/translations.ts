/**
 * Keeps the Chinese edition from drifting. Each Chinese file records a hash of the English that it follows, and the
 * check fails when the English no longer has that hash.
 */
import { createHash } from "node:crypto";
import { ordersIn, withoutBlocks } from "./blocks/markers.ts";
import { isNotes, missingNotes, wordsOfNotes } from "./hermes/notes.ts";
import { exists, filesIn, read, write } from "./repository.ts";
import { targetOf } from "./site/routes.ts";
import { originalOf, translationOf } from "./text/languages.ts";

const STAMP = /\n*<!-- follows: (\w*) -->\s*$/;
const COMMAND = "pnpm --filter @mini-hermes/docs translated";

/** Every Chinese file that exists or ought to. */
export function allTranslations(): string[] {
  const files = ["README.md", "README.zh-CN.md", "docs", "learn/stages"].filter(exists).flatMap(filesIn);
  return [...new Set(files.flatMap((file) => translationOf(file) ?? (originalOf(file) ? file : [])))];
}

/** What is wrong with those of `files` that are translations. */
export function drift(files: string[]): string[] {
  return files.flatMap((file) => {
    const original = originalOf(file);
    if (!original) return [];
    const mismatches = mismatchesOf(file, original);
    if (mismatches.length) return mismatches;

    const followed = isNotes(file) ? JSON.parse(read(file)).follows : STAMP.exec(read(file))?.[1];
    if (followed === fingerprint(original)) return [];
    if (!followed) return `${file} does not say which version of ${original} it follows. Run: ${COMMAND} ${file}`;
    return `${original} has changed since ${file} was translated. Bring that up to date, then run: ${COMMAND} ${file}`;
  });
}

/** Records that `file` follows the English as it is now. Returns the reasons if that cannot be true. */
export function stamp(file: string): string[] {
  const original = originalOf(file);
  if (!original) {
    const twin = translationOf(file);
    return [`${file} is not a translation.${twin ? ` Name the Chinese file: ${twin}` : ""}`];
  }
  const mismatches = mismatchesOf(file, original);
  if (mismatches.length) return mismatches;

  const follows = fingerprint(original);
  if (isNotes(file)) write(file, `${JSON.stringify({ ...JSON.parse(read(file)), follows }, null, 2)}\n`);
  else write(file, `${read(file).replace(STAMP, "").trimEnd()}\n\n<!-- follows: ${follows} -->\n`);
  return [];
}

/** The differences that a program can see without understanding either language. */
function mismatchesOf(file: string, original: string): string[] {
  if (!exists(file)) return [`${file} is missing. Translate ${original}, as docs/writing.md describes.`];
  if (!exists(original)) return [`${file} follows ${original}, which does not exist. Move or delete it.`];
  if (isNotes(file)) return missingNotes(file, original);

  const [ours, theirs] = [ordersIn(read(file)), ordersIn(read(original))];
  const at = (ours.length > theirs.length ? ours : theirs).findIndex((_, index) => ours[index] !== theirs[index]);
  if (at < 0) return [];
  const describe = (order?: string): string => (order ? `"${order}"` : "missing");
  return [`${file}: generated block ${at + 1} is ${describe(ours[at])}, but in ${original} ${describe(theirs[at])}.`];
}

/** A hash of what a translator must read: the words of the page, and its diagrams. */
function fingerprint(original: string): string {
  const hash = createHash("sha256");
  if (isNotes(original))
    return hash
      .update(JSON.stringify(wordsOfNotes(original)))
      .digest("hex")
      .slice(0, 12);

  const prose = withoutBlocks(read(original));
  const images = [...prose.matchAll(/\]\((\S+\.svg)\)/g)].map(([, href = ""]) => targetOf(href, original).path);
  const diagrams = images.filter((path) => path.includes("/diagrams/") && exists(path));
  // Wrapping a paragraph at another width changes nothing that needs translating.
  for (const text of [prose, ...diagrams.map(read)]) hash.update(text.trim().replace(/\s+/g, " "));
  return hash.digest("hex").slice(0, 12);
}
