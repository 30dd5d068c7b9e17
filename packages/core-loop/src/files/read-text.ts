/** The one reader for files that people write (skills, rules, settings), however their editor saved them. */
import { decodeText } from "./decode.ts";
import { readBytes } from "./read-bytes.ts";

/** Line ends come back as `\n`. The error for a missing file has `code: "ENOENT"`. The default limit is 10 MiB. */
export async function readText(path: string, { maxBytes = 10 << 20 }: { maxBytes?: number } = {}): Promise<string> {
  const pieces: Buffer[] = [];
  let size = 0;
  for (const piece of readBytes(path)) {
    size += piece.length;
    if (size > maxBytes) {
      throw new Error(`${path} is too large: the limit is ${maxBytes.toLocaleString("en")} bytes. Shorten it.`);
    }
    pieces.push(piece);
  }
  const decoded = decodeText(Buffer.concat(pieces));
  if (!decoded) throw new Error(`${path} is a binary file, not text. Save it as UTF-8 text.`);
  return decoded.text.replace(/\r\n?/g, "\n");
}
