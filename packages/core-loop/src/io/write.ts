/** The model only sees plain text with `\n`, so when it replaces a file we keep that file's encoding and line ends. */
import { existsSync } from "node:fs";
import { unifiedDiff } from "./diff.ts";
import { decodeAs, encodeText, type Format, namedFormat } from "./encoding.ts";
import { PIECE_BYTES, readBytes } from "./files.ts";
import { displayPath, type FileOptions, resolvePath } from "./paths.ts";
import { formatOfFile, wasSeen } from "./seen-files.ts";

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

/** The bytes to save at `file`, and a note for the model if they are not plain UTF-8. */
export function encodeLikeOldFile(file: string, { path, content, encoding }: WriteRequest, options: FileOptions) {
  if (path.endsWith("/")) throw new Error(`${path} names a folder. Name a file inside it.`);
  const old = readOldFile(file, options);
  // `read` shows U+FFFD for bytes that it cannot decode. Writing that back would destroy those bytes.
  if (old && old.encoding !== "utf-8" && !old.encoding.startsWith("utf-16") && content.includes("\uFFFD")) {
    throw new Error(`${path} holds bytes that are not UTF-8, and U+FFFD would replace them. Leave it out, or use sed.`);
  }
  const format = encoding ? namedFormat(encoding, old) : (old ?? namedFormat("utf-8"));
  const text = old ? inOldStyle(content, old) : content;
  const bytes = encodeText(text, format);
  // The model has not read the file, so no text that we may have decoded wrongly can be in the new content.
  if (!bytes && !encoding && !wasSeen(file, options)) {
    const note = ` It is now UTF-8, as its old encoding (${format.encoding}) lacks a character.`;
    return { bytes: Buffer.from(text), format: namedFormat("utf-8"), note };
  }
  if (!bytes) {
    const advice = `To save ${path} in another encoding, pass one, such as "utf-8".`;
    throw new Error(`${format.encoding} lacks a character of the content, so nothing was written. ${advice}`);
  }
  const encodingNote = format.encoding.endsWith("utf-8") ? "" : ` Its encoding is ${format.encoding}.`;
  return { bytes, format, note: encodingNote + (old && usesCrlf(old) ? " It keeps its CRLF line ends." : "") };
}

/** Call the returned function after the write, to show the user what changed. */
export async function prepareDiff(request: WriteRequest, options: FileOptions) {
  const isWanted = options.showDiff && existsSync(resolvePath(options.cwd, request.path));
  const diff = isWanted ? await previewWrite(request, options) : undefined;
  options.signal.throwIfAborted();
  return (): void => {
    if (diff) options.showDiff?.(diff);
  };
}

/** The diff that `write` would make. There is none if nothing changes, or if the old content may not be shown. */
export async function previewWrite(request: WriteRequest, options: FileOptions): Promise<string | undefined> {
  const path = resolvePath(options.cwd, request.path);
  const name = displayPath(options.cwd, path);
  const exists = existsSync(path);
  if (exists && options.visible?.(path, "content") === false) return undefined;

  let old: OldFile | undefined;
  try {
    old = readOldFile(path, options);
  } catch {
    return undefined; // The write itself will report the error.
  }
  if (exists && !old?.isWhole) return `--- ${name}\n+++ ${name}\n(replaces a ${old ? "large" : "binary"} file)`;
  const text = old ? inOldStyle(request.content, old) : request.content;
  return (await unifiedDiff({ name, text: old?.text }, { name, text })).join("\n") || undefined;
}

/** `undefined` for a missing or binary file. */
function readOldFile(path: string, options: FileOptions): OldFile | undefined {
  if (!existsSync(path)) return undefined;
  const [start = Buffer.alloc(0)] = readBytes(path);
  const isWhole = start.length < PIECE_BYTES;
  const format = formatOfFile(start, path, options, { isWhole });
  return format && { ...decodeAs(start, format), isWhole };
}

function inOldStyle(content: string, old: OldFile): string {
  const text = old.bom ? content.replace(/^\uFEFF/, "") : content;
  return usesCrlf(old) ? text.replace(/\r?\n/g, "\r\n") : text;
}

/** True if most lines end in CRLF. */
function usesCrlf({ text }: OldFile): boolean {
  return text.split("\r\n").length - 1 > (text.split("\n").length - 1) / 2;
}
