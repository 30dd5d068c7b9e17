/** Reads a whole text file for `edit` and `diff`, and keeps what the tools print within limits. */
import { readFile, stat } from "node:fs/promises";
import { isProtectedFile } from "@mini-hermes/five-module/layer";

const MAX_BYTES = 10e6;
const MAX_LINE_LENGTH = 300;

export async function readWholeFile(path: string): Promise<Buffer> {
  const stats = await stat(path).catch((error) => {
    if (error.code !== "ENOENT") throw error;
    throw new Error(`${path} does not exist. Check the spelling, or list its folder.`);
  });
  // Reading a pipe would block for ever.
  if (!stats.isFile()) throw new Error(`${path} is not a regular file. Name a file.`);
  if (stats.size > MAX_BYTES) throw new Error(`${path} is over the limit of ${MAX_BYTES / 1e6} MB. Use a command.`);
  if (isProtectedFile(path)) {
    throw new Error(
      `${path} is a database that this program has open, and opening it again could corrupt it. Skip it.`,
    );
  }
  return readFile(path);
}

/**
 * Joins at most `maxLines` lines, shortens very long ones, and says what was left out.
 * Mask keys before calling it, because a key that has been cut in two is no longer recognised.
 */
export function limitLines(lines: string[], maxLines: number): string {
  const shown = lines.slice(0, maxLines).map((line) => {
    const extra = line.length - MAX_LINE_LENGTH;
    return extra > 0 ? `${line.slice(0, MAX_LINE_LENGTH).toWellFormed()}… [${extra} more characters]` : line;
  });
  if (lines.length > maxLines) shown.push(`… [${lines.length - maxLines} more lines]`);
  return shown.join("\n");
}
