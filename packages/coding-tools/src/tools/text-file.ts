/** A whole file in memory, both as it is on disk and as text. */
import { readFile, stat } from "node:fs/promises";
import { decodeText } from "@mini-hermes/five-module/layer";

const MAX_BYTES = 10e6;

/** `decoded` is undefined for a binary file. */
export async function openText(path: string): Promise<{ bytes: Buffer; decoded: ReturnType<typeof decodeText> }> {
  const stats = await stat(path).catch((error) => {
    throw error.code === "ENOENT"
      ? new Error(`${path} does not exist. Check the spelling, or list its folder.`)
      : error;
  });
  // A pipe would block for ever.
  if (!stats.isFile()) throw new Error(`${path} is not a regular file. Name a file.`);
  if (stats.size > MAX_BYTES) throw new Error(`${path} is over the limit of ${MAX_BYTES / 1e6} MB. Use a command.`);
  const bytes = await readFile(path);
  return { bytes, decoded: decodeText(bytes) };
}
