/** The work of `write`. The model only sees plain text with `\n`, so we keep the file's own encoding and line ends. */
import { existsSync } from "node:fs";
import { unifiedDiff } from "./diff.ts";
import { decodeAs, detectFormat, encodeText, type Format, namedFormat } from "./encoding.ts";
import { PIECE_BYTES, readBytes } from "./files.ts";
import { resolveExactPath } from "./look-alikes.ts";
import { displayPath, type FileOptions, resolvePath } from "./paths.ts";
import { hasChangedSinceSeen, prepareToMarkSeen, type SeenOptions } from "./seen-files.ts";
import { writeAtomicSync } from "./write-atomic.ts";

interface WriteRequest {
  path: string;
  content: string;
  encoding?: string;
}

/** The first piece of the file that is about to be replaced. */
interface OldFile extends Format {
  text: string;
  isWhole: boolean;
}

export async function writeFile(
  request: WriteRequest,
  options: FileOptions & SeenOptions & { showDiff?(diff: string): void },
): Promise<string> {
  if (request.path.endsWith("/")) throw new Error(`${request.path} names a folder. Name a file inside it.`);
  const path = resolveExactPath(request.path, options);
  const diff = options.showDiff && existsSync(path) ? await previewWrite(request, options) : undefined;

  // Nothing is awaited from here to the write, so no other call in this process can come between them.
  options.signal.throwIfAborted();
  if (hasChangedSinceSeen(path, options)) {
    throw new Error(
      `${request.path} has changed since you last read it, so nothing was written. ` +
        "Read it again, with no offset or limit, and keep those changes in your version.",
    );
  }
  const { bytes, note } = toBytes(request, readOldFile(path, request.encoding));
  writeAtomicSync(path, bytes);
  prepareToMarkSeen(path, options)();

  if (diff) options.showDiff?.(diff);
  return `Wrote ${bytes.length} byte${bytes.length === 1 ? "" : "s"} to ${request.path}.${note}`;
}

/** The diff that `writeFile` would make. There is none if nothing changes, or if the old content may not be shown. */
export async function previewWrite(request: WriteRequest, { cwd, visible }: FileOptions): Promise<string | undefined> {
  const path = resolvePath(cwd, request.path);
  const name = displayPath(cwd, path);
  const exists = existsSync(path);
  if (exists && !visible(path, "content")) return undefined;

  let old: OldFile | undefined;
  try {
    old = readOldFile(path, request.encoding);
  } catch {
    return undefined; // The write itself will report the error.
  }
  if (exists && !old?.isWhole) return `--- ${name}\n+++ ${name}\n(replaces a ${old ? "large" : "binary"} file)`;
  const text = old ? inOldStyle(request.content, old) : request.content;
  return (await unifiedDiff({ name, text: old?.text }, { name, text })).join("\n") || undefined;
}

/** `undefined` for a missing or binary file. */
function readOldFile(path: string, encoding?: string): OldFile | undefined {
  if (!existsSync(path)) return undefined;
  const [start = Buffer.alloc(0)] = readBytes(path);
  const isWhole = start.length < PIECE_BYTES;
  const detected = detectFormat(start, isWhole);
  return detected && { ...decodeAs(start, encoding ? namedFormat(encoding, detected) : detected), isWhole };
}

function toBytes({ path, content, encoding }: WriteRequest, old: OldFile | undefined) {
  // `read` shows U+FFFD for bytes that it cannot decode. Writing that back would destroy those bytes.
  if (old && old.encoding !== "utf-8" && !old.encoding.startsWith("utf-16") && content.includes("\uFFFD")) {
    throw new Error(`${path} holds bytes that are not UTF-8, and U+FFFD would replace them. Leave it out, or use sed.`);
  }
  const format = old ?? namedFormat(encoding || "utf-8");
  const text = old ? inOldStyle(content, old) : content;
  const bytes = encodeText(text, format);

  if (!bytes && encoding) throw new Error(`${encoding} lacks a character of the content. Use another encoding.`);
  if (!bytes) {
    const note = ` It is now UTF-8, as its old encoding (${format.encoding}) lacks a character.`;
    return { bytes: Buffer.from(text), note };
  }
  const encodingNote = format.encoding.endsWith("utf-8") ? "" : ` Its encoding is ${format.encoding}.`;
  return { bytes, note: encodingNote + (old && usesCrlf(old) ? " It keeps its CRLF line ends." : "") };
}

function inOldStyle(content: string, old: OldFile): string {
  const text = old.bom ? content.replace(/^\uFEFF/, "") : content;
  return usesCrlf(old) ? text.replace(/\r?\n/g, "\r\n") : text;
}

/** True if most lines end in CRLF. */
function usesCrlf({ text }: OldFile): boolean {
  return text.split("\r\n").length - 1 > (text.split("\n").length - 1) / 2;
}
