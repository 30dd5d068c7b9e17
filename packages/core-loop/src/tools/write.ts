/** `write`: a model only ever sees plain text with `\n`, so a file that it replaces keeps its own encoding and line ends. */
import { existsSync } from "node:fs";
import { z } from "zod";
import { decoderFor, detectFormat, type Format } from "../files/decode.ts";
import { encodeText } from "../files/encode.ts";
import { PIECE_BYTES, readBytes } from "../files/read-bytes.ts";
import { resolvePath } from "../io/paths.ts";
import { writeAtomic } from "../io/write-atomic.ts";
import { tool } from "../tool.ts";

export const write = tool({
  name: "write",
  description: "Create or replace a whole file. Makes missing folders.",
  parameters: z.object({ path: z.string(), content: z.string() }),
  effects: ({ path }) => [{ path, access: "W" }],
  async run({ path, content }, { cwd, signal }) {
    signal.throwIfAborted();
    if (path.endsWith("/")) throw new Error(`${path} names a folder. Name a file inside it.`);
    const target = resolvePath(cwd, path);
    const old = existsSync(target) ? styleOf(target) : undefined;
    // `read` showed U+FFFD for the bytes that it could not decode. Written back, it would replace them for good.
    if (old?.encoding === "damaged utf-8" && content.includes("\uFFFD")) {
      throw new Error(
        `${path} holds bytes that are not UTF-8, and U+FFFD would replace them. Leave it out, or use sed.`,
      );
    }

    let text = old?.bom ? content.replace(/^\uFEFF/, "") : content;
    if (old?.isCrlf) text = text.replace(/\r?\n/g, "\r\n");
    const inOldEncoding = old && encodeText(text, old);
    const bytes = inOldEncoding ?? Buffer.from(text);
    await writeAtomic(target, bytes);

    const wrote = `Wrote ${bytes.length} byte${bytes.length === 1 ? "" : "s"} to ${path}.`;
    if (old && !inOldEncoding)
      return `${wrote} It is now UTF-8, as its old encoding (${old.encoding}) lacks a character.`;
    return old?.isCrlf ? `${wrote} It keeps its CRLF line ends.` : wrote;
  },
});

/** `undefined` for an empty or binary file. */
function styleOf(path: string): (Format & { isCrlf: boolean }) | undefined {
  const [start] = readBytes(path);
  const format = start && detectFormat(start, start.length < PIECE_BYTES);
  if (!format) return undefined;
  const text = decoderFor(format).decode(start);
  const [crlf, all] = [text.split("\r\n").length - 1, text.split("\n").length - 1];
  return { ...format, isCrlf: crlf > all / 2 };
}
